#include "reduce/external_tools.hpp"

#include "util/error.hpp"

#ifdef __linux__
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <future>
#include <memory>

#include "probe/probe.hpp"
#include "util/embedded.hpp"
#include "util/files.hpp"

namespace smallptcl::inline reduce {
namespace {

namespace fs = std::filesystem;

bool always() { return true; }

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using Fifo = std::unique_ptr<std::FILE, Closer>;

/// Open both ways, it neither waits for the other end nor minds its going.
Fifo open_fifo(const std::string& path) {
  Fifo fifo(std::fopen(path.c_str(), "r+e"));
  if (fifo) std::setvbuf(fifo.get(), nullptr, _IONBF, 0);
  return fifo;
}

/// The other half of templates/diagnose/ask.sh.
void answer(const std::string& folder, const std::function<bool(const std::string&)>& counts) {
  std::string candidate;
  try {
    candidate = read_file(folder + "/kernel.cl", max_probe_file_bytes);
  } catch (const Error&) {
    return;  // C-Vise has withdrawn it
  }
  const char* const reply = counts(candidate) ? "0\n" : "1\n";
  if (const Fifo answers = open_fifo(folder + "/answer")) std::fputs(reply, answers.get());
}

}  // namespace

std::optional<std::string> ExternalTools::preprocessed(const std::string& source) const {
  write_file(folder_ / "whole.c", source);
  if (!folder_.run({"cpp", "-P", "-undef", "-nostdinc", "whole.c", "-o", "whole.i"}, always))
    return std::nullopt;
  return read_file(folder_ / "whole.i", max_probe_file_bytes);
}

std::string ExternalTools::formatted(const std::string& source) const {
  write_file(folder_ / "tidy.c", source);
  folder_.run({"clang-format", "-i", "--style={BasedOnStyle: Google, ColumnLimit: 100}", "tidy.c"},
              always);
  return read_file(folder_ / "tidy.c", max_probe_file_bytes);
}

bool ExternalTools::run_cvise(const std::string& source, unsigned jobs,
                              const std::function<bool(const std::string&)>& counts,
                              const std::function<bool()>& goes_on) const {
  fs::create_directory(folder_ / "clc");
  write_file(folder_ / "clc/clc.h", embedded_text("templates/diagnose/clc.h"));
  write_file(folder_ / "ask.sh", embedded_text("templates/diagnose/ask.sh"));
  fs::permissions(folder_ / "ask.sh", fs::perms::owner_all);
  write_file(folder_ / "kernel.cl", source);
  const std::string path = folder_ / "questions";
  mkfifo(path.c_str(), S_IRUSR | S_IWUSR);
  const Fifo questions = open_fifo(path);
  if (!questions) return false;
  std::vector<std::future<void>> answers;
  const auto serve = [&] {
    std::erase_if(answers, [](std::future<void>& each) {
      if (each.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
      each.get();
      return true;
    });
    pollfd asked{fileno(questions.get()), POLLIN, 0};
    if (answers.size() < jobs && poll(&asked, 1, 20) > 0) {
      std::string asker;
      for (int letter = 0; (letter = std::fgetc(questions.get())) > 0;)
        asker += static_cast<char>(letter);
      answers.push_back(std::async(std::launch::async, answer, asker, std::cref(counts)));
    }
    return goes_on();
  };
  return folder_.run({"env", "TMPDIR=" + folder_ / "", "CVISE_LIBCLC_INCLUDE_PATH=" + folder_ / "",
                      "QUESTIONS=" + path, "cvise", "--n", std::to_string(jobs), "--tidy",
                      "--skip-key-off", "--timeout", "3600", "--pass-group", "opencl-120",
                      "--skip-initial-passes", "ask.sh", "kernel.cl"},
                     serve);
}

}  // namespace smallptcl::inline reduce
#endif
