// The parent sends a request; the worker answers with any number of notes, then a reply or a
// failure.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "worker/process.hpp"
#include "worker/result.hpp"

namespace smallptcl::inline worker {

enum class MessageKind : std::uint32_t { request, note, reply, failure };

struct Message {
  MessageKind kind = MessageKind::request;
  std::string body;  ///< of a request: its number, the device's index, then its fields
};

/// The body of a failure: the result's verdict, detail and log. `inconclusive` is a HostError.
std::string failure_body(const Result& result);

/// Throws garbled_message() for a failure that could be taken for a pass.
Result read_failure(std::string_view body);

Pipe::Status send_message(Pipe& pipe, MessageKind kind, std::string_view body, double seconds);

/// Takes the time that it waits from `seconds`. Throws garbled_message() for bytes that are no
/// message.
Pipe::Status receive_message(Pipe& pipe, Message& message, double& seconds);

}  // namespace smallptcl::inline worker
