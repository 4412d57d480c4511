#include "support/catch.hpp"
#include "worker/context.hpp"
#include "worker/memory_pipe.hpp"

using namespace smallptcl;

namespace {

template <int number>
struct Twin {
  static constexpr std::string_view name = "being asked";
  int serve(WorkerContext&) const { return number; }
};

template <class Exception>
struct Throwing {
  static constexpr std::string_view name = "throwing";
  int serve(WorkerContext&) const {
    if constexpr (std::is_same_v<Exception, std::bad_alloc>) throw std::bad_alloc();
    throw std::logic_error("ours");
  }
};

template <class Request>
Message answer_to() {
  MemoryPipe pipe;
  WorkerContext context(pipe);
  return answer(context, encoded(request_number<Request>) + encoded(std::uint32_t{0}));
}

struct Whole {
  std::string text;
  std::vector<int> numbers;
  auto fields() { return std::tie(text, numbers); }
};

struct Forgetful {
  std::string text;
  std::vector<int> numbers;
  auto fields() { return std::tie(text); }
};

}  // namespace

TEST_CASE("two requests with one name are both served") {
  CHECK(decoded<int>(answer_to<Twin<1>>().body) == 1);
  CHECK(decoded<int>(answer_to<Twin<2>>().body) == 2);
}

TEST_CASE("our own exceptions are not laid to the driver") {
  CHECK(read_failure(answer_to<Throwing<std::bad_alloc>>().body).verdict == Verdict::inconclusive);
  CHECK(read_failure(answer_to<Throwing<std::logic_error>>().body).verdict ==
        Verdict::inconclusive);
}

TEST_CASE("a member that fields() leaves out is noticed") {
  CHECK(ties_every_member<Whole>);
  CHECK_FALSE(ties_every_member<Forgetful>);
}
