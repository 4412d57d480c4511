#include "worker/protocol.hpp"

#include "opencl/inventory.hpp"
#include "support/catch.hpp"
#include "worker/memory_pipe.hpp"
#include "worker/wire.hpp"

using namespace smallptcl;

namespace {

const Inventory sample{{{.name = "\xff odd", .extensions = {"a", ""}, .images = true}}, {"none"}};

}  // namespace

TEST_CASE("a message arrives as it was sent") {
  MemoryPipe pipe;
  double seconds = 1;
  send_message(pipe, MessageKind::reply, encoded(sample), 1);
  Message message;
  REQUIRE(receive_message(pipe, message, seconds) == Pipe::Status::done);
  CHECK(message.kind == MessageKind::reply);
  const auto copy = decoded<Inventory>(message.body);
  CHECK(copy.devices.at(0).name == "\xff odd");
  CHECK(copy.devices.at(0).images);
  CHECK(encoded(copy) == encoded(sample));
}

TEST_CASE("a body that is cut short, too long or oversized is a crash") {
  const std::string body = encoded(sample);
  for (std::size_t size = 0; size < body.size(); ++size) {
    CHECK_THROWS_AS(decoded<Inventory>(body.substr(0, size)), DriverError);
  }
  CHECK_THROWS_AS(decoded<Inventory>(body + "x"), DriverError);
  CHECK_THROWS_AS(decoded<Inventory>(encoded(~std::uint64_t{0})), DriverError);
  CHECK_THROWS_AS(decoded<std::vector<double>>(encoded(std::uint64_t{1} << 61)), DriverError);
}

TEST_CASE("stray bytes are no message, and a failure is never a pass") {
  MemoryPipe pipe;
  double seconds = 1;
  pipe.write("a driver wrote to the wrong descriptor", seconds);
  Message message;
  CHECK_THROWS_AS(receive_message(pipe, message, seconds), DriverError);
  CHECK_THROWS_AS(read_failure(failure_body({Verdict::pass})), DriverError);
  CHECK(read_failure(failure_body({Verdict::timeout})).verdict == Verdict::timeout);
}
