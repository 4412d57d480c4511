#include "viewer/tracing_thread.hpp"

#include <GLFW/glfw3.h>

#include <utility>

#include "viewer/render_loop.hpp"
#include "viewer/saving.hpp"

namespace smallptcl::inline viewer {
namespace {

/// What the last pass may take when only its digest is wanted.
constexpr double grace_seconds = 1.5;

}  // namespace

TracingThread::TracingThread(const ViewerSettings& settings, const GlWindow& window,
                             ViewRequest request)
    : settings_(settings),
      context_(&window),
      watchdog_(settings.timeout),
      request_(std::move(request)),
      thread_(&TracingThread::run, this) {}

TracingThread::~TracingThread() {
  {
    const std::lock_guard lock(mutex_);
    abandoned_ = news_ = true;
  }
  woken_.notify_one();
  thread_.join();
}

void TracingThread::request(const ViewRequest& request) {
  const std::lock_guard lock(mutex_);
  request_ = request;
  news_ = true;
  woken_.notify_one();
}

void TracingThread::save(const SaveRequest& request) {
  const std::lock_guard lock(mutex_);
  saves_.push_back(request);
}

void TracingThread::close() {
  const std::lock_guard lock(mutex_);
  closing_ = true;
  since_closing_ = {};
}

ViewerStatus TracingThread::status() {
  const std::lock_guard lock(mutex_);
  ViewerStatus status = status_;
  if (step_watch_) status.step_seconds = step_watch_->seconds();
  if (const std::optional<DriverError> hung = hang()) status.problem = hung->what();
  return status;
}

std::vector<Notice> TracingThread::take_notices() {
  const std::lock_guard lock(mutex_);
  return std::exchange(notices_, {});
}

ViewerOutcome TracingThread::take_outcome() {
  return working_ ? working_->outcome() : std::move(outcome_);
}

void TracingThread::run() {
  glfwMakeContextCurrent(context_.get());
  std::optional<RenderLoop> loop;
  try {
    working_ = &loop.emplace(settings_, slot_, watchdog_);
    work(*loop);
    outcome_ = loop->outcome();
  } catch (const std::exception&) {
    outcome_.failure = std::current_exception();
  }
  working_ = nullptr;
  loop.reset();  // the driver may hang here too
  glfwMakeContextCurrent(nullptr);
  ended_ = true;
  glfwPostEmptyEvent();
}

void TracingThread::work(RenderLoop& loop) {
  std::unique_lock lock(mutex_);
  while (!abandoned_) {
    const bool owes_a_picture = settings_.keeps_picture || !saves_.empty();
    if (closing_ && !owes_a_picture && since_closing_.seconds() > grace_seconds) return;
    const SaveRequest* const save = saves_.empty() ? nullptr : &saves_.front();
    const bool last = closing_ && save == nullptr;
    const ViewRequest request = save ? save->request : (last ? request_.holding() : request_);
    news_ = false;
    step_watch_.emplace();
    lock.unlock();

    const bool worked = loop.step(request);
    const bool saved = save != nullptr && loop.at_rest();
    if (saved) finish_save(loop, *save);
    if (worked || saved) glfwPostEmptyEvent();

    lock.lock();
    step_watch_.reset();
    status_ = loop.status();
    if (saved) saves_.pop_front();
    const bool up_to_date = saves_.empty() && request.order.serial == request_.order.serial;
    if (up_to_date && (loop.finished(request) || (last && loop.at_rest()))) return;
    if (!worked && !saved) woken_.wait(lock, [&] { return news_; });
  }
}

void TracingThread::finish_save(const RenderLoop& loop, const SaveRequest& save) {
  Notice notice;
  try {
    std::optional<Rendering> rendering = loop.outcome().rendering;
    if (!rendering) throw bad_input("there is no picture to save");
    const std::string name = save_picture(rendering->image, save.request.exposure, save.path);
    notice = {fmt::format("saved {} at {} spp", name, rendering->samples),
              !rendering->mismatch.empty()};
    if (notice.bad) notice.text += ", but it is wrong: " + rendering->mismatch;
  } catch (const std::exception& error) {
    notice = {error.what(), true};
  }
  const std::lock_guard lock(mutex_);
  notices_.push_back(notice);
}

}  // namespace smallptcl::inline viewer
