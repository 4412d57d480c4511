#include "viewer/tracing_thread.hpp"

#include <GLFW/glfw3.h>

#include <utility>

#include "viewer/render_loop.hpp"
#include "viewer/saving.hpp"

namespace smallptcl {
namespace {

/// What the last pass may take when only its digest is wanted.
constexpr double grace_seconds = 1.5;

}  // namespace

TracingThread::TracingThread(const ViewerSettings& settings, const GlWindow& window, Wishes wishes)
    : settings_(settings),
      context_(&window),
      watchdog_(settings.timeout),
      wishes_(std::move(wishes)),
      thread_(&TracingThread::run, this) {}

TracingThread::~TracingThread() {
  {
    const std::lock_guard lock(mutex_);
    abandoned_ = news_ = true;
  }
  woken_.notify_one();
  thread_.join();
}

void TracingThread::wish(const Wishes& wishes) {
  const std::lock_guard lock(mutex_);
  wishes_ = wishes;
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

Status TracingThread::status() {
  const std::lock_guard lock(mutex_);
  Status status = status_;
  if (step_watch_) status.step_seconds = step_watch_->seconds();
  if (const std::optional<DriverError> hung = hang()) status.problem = hung->what();
  return status;
}

std::vector<Notice> TracingThread::take_notices() {
  const std::lock_guard lock(mutex_);
  return std::exchange(notices_, {});
}

bool TracingThread::ended() const {
  const std::lock_guard lock(mutex_);
  return ended_;
}

ViewerOutcome TracingThread::take_outcome() {
  return working_ ? working_->outcome() : std::move(outcome_);
}

void TracingThread::run() {
  glfwMakeContextCurrent(context_.get());
  std::optional<Studio> studio;
  try {
    working_ = &studio.emplace(settings_, slot_, watchdog_);
    work(*studio);
    outcome_ = studio->outcome();
  } catch (const std::exception&) {
    outcome_.failure = std::current_exception();
  }
  working_ = nullptr;
  studio.reset();  // the driver may hang here too
  glfwMakeContextCurrent(nullptr);
  const std::lock_guard lock(mutex_);
  ended_ = true;
  glfwPostEmptyEvent();
}

void TracingThread::work(Studio& studio) {
  std::unique_lock lock(mutex_);
  while (!abandoned_) {
    const bool owes_a_picture = settings_.keeps_picture || !saves_.empty();
    if (closing_ && !owes_a_picture && since_closing_.seconds() > grace_seconds) return;
    const SaveRequest* const save = saves_.empty() ? nullptr : &saves_.front();
    const bool last = closing_ && save == nullptr;
    const Wishes wishes = save ? save->wishes : (last ? wishes_.holding() : wishes_);
    news_ = false;
    step_watch_.emplace();
    lock.unlock();

    const bool worked = studio.step(wishes);
    const bool saved = save != nullptr && studio.at_rest();
    if (saved) finish_save(studio, *save);
    if (worked || saved) glfwPostEmptyEvent();

    lock.lock();
    step_watch_.reset();
    status_ = studio.status();
    if (saved) saves_.pop_front();
    const bool up_to_date = saves_.empty() && wishes.order.serial == wishes_.order.serial;
    if (up_to_date && (studio.finished(wishes) || (last && studio.at_rest()))) return;
    if (!worked && !saved) woken_.wait(lock, [&] { return news_; });
  }
}

void TracingThread::finish_save(const Studio& studio, const SaveRequest& save) {
  Notice notice;
  try {
    std::optional<Rendering> rendering = studio.outcome().rendering;
    if (!rendering) throw bad_input("there is no picture to save");
    const std::string name =
        save_picture(std::move(rendering->image), save.wishes.exposure, save.path);
    notice = {fmt::format("saved {} at {} spp", name, rendering->samples),
              !rendering->mismatch.empty()};
    if (notice.bad) notice.text += ", but it is wrong: " + rendering->mismatch;
  } catch (const std::exception& error) {
    notice = {error.what(), true};
  }
  const std::lock_guard lock(mutex_);
  notices_.push_back(notice);
}

}  // namespace smallptcl
