#include "worker/protocol.hpp"

#include "opencl/inventory.hpp"
#include "parsers/fuzz.hpp"
#include "tracer/job.hpp"
#include "worker/memory_pipe.hpp"
#include "worker/wire.hpp"

namespace {

using namespace smallptcl;

template <class T>
void read_body(std::string_view body) {
  insist(encoded(decoded<T>(body)).size() == body.size());
}

/// Whatever a trampled worker sends is either read in full or called garbled, and is never a pass.
void read_messages(std::string_view bytes) {
  MemoryPipe pipe;
  double seconds = 1;
  pipe.write(bytes, seconds);
  for (Message message; receive_message(pipe, message, seconds) == Pipe::Status::done;) {
    insist(message.body.size() < bytes.size());
    if (message.kind == MessageKind::request) read_body<Job>(message.body);
    if (message.kind == MessageKind::note) read_body<std::vector<std::string>>(message.body);
    if (message.kind == MessageKind::reply) read_body<Inventory>(message.body);
    if (message.kind == MessageKind::failure) {
      insist(read_failure(message.body).verdict != Verdict::pass);
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return feed(data, size, read_messages, garbled_message().status());
}
