#include "probe/worker/captured_output.hpp"

#include <unistd.h>

#include <algorithm>

#include "probe/probe.hpp"

namespace smallptcl::inline probe {

CapturedOutput::CapturedOutput() : file_(std::tmpfile()) {
  if (file_ == nullptr) throw HostError("cannot make a file for what the kernels print");
  original_ = dup(STDOUT_FILENO);
  dup2(fileno(file_), STDOUT_FILENO);
}

CapturedOutput::~CapturedOutput() {
  dup2(original_, STDOUT_FILENO);
  close(original_);
  std::fclose(file_);
}

std::string CapturedOutput::text() {
  std::fflush(stdout);
  std::fseek(file_, 0, SEEK_END);
  std::string bytes(std::min<std::size_t>(std::ftell(file_), max_probe_file_bytes), '\0');
  std::fseek(file_, 0, SEEK_SET);
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file_));
  return bytes;
}

}  // namespace smallptcl::inline probe
