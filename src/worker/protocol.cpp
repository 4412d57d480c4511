#include "worker/protocol.hpp"

#include <algorithm>

#include "worker/wire.hpp"

namespace smallptcl::inline worker {
namespace {

constexpr std::uint32_t magic = 0x6c637470;

struct Header {
  std::uint32_t mark = magic;
  MessageKind kind = MessageKind::request;
  std::uint64_t size = 0;
};

}  // namespace

std::string failure_body(const Result& result) {
  return encoded(result.verdict) + encoded(result.detail) + encoded(result.log);
}

Result read_failure(std::string_view body) {
  Result failure;
  decode(body, failure.verdict);
  decode(body, failure.detail);
  failure.log = decoded<std::string>(body);
  if (failure.verdict <= Verdict::pass || failure.verdict > Verdict::inconclusive) {
    throw garbled_message();
  }
  return failure;
}

Pipe::Status send_message(Pipe& pipe, MessageKind kind, std::string_view body, double seconds) {
  const Pipe::Status status = pipe.write(encoded(Header{magic, kind, body.size()}), seconds);
  return status == Pipe::Status::done ? pipe.write(body, seconds) : status;
}

Pipe::Status receive_message(Pipe& pipe, Message& message, double& seconds) {
  Header header;
  Pipe::Status status = pipe.read(reinterpret_cast<char*>(&header), sizeof header, seconds);
  if (status != Pipe::Status::done) return status;
  if (header.mark != magic || header.kind > MessageKind::failure) throw garbled_message();

  // The body grows as it arrives, so a wrong size costs no memory.
  message.kind = header.kind;
  message.body.clear();
  while (status == Pipe::Status::done && message.body.size() < header.size) {
    const std::size_t have = message.body.size();
    const std::size_t more = std::min<std::uint64_t>(header.size - have, 1U << 20);
    message.body.resize(have + more);
    status = pipe.read(message.body.data() + have, more, seconds);
  }
  return status;
}

}  // namespace smallptcl::inline worker
