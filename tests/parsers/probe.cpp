#include "probe/probe.hpp"

#include "parsers/fuzz.hpp"

namespace {

/// A probe that is accepted can be written, and reads back with the same memory.
void read_probe(std::string_view text) {
  using namespace smallptcl;
  const Probe probe = parse_probe(text, "fuzz.cl");
  try {
    insist(parse_probe(to_text(probe), "fuzz.cl").memory == probe.memory);
  } catch (const Error&) {
    insist(false);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return feed(data, size, read_probe);
}
