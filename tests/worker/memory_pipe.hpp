#pragma once

#include <string>

#include "worker/process.hpp"

/// Gives back what was written to it, and is closed once that runs out.
class MemoryPipe : public smallptcl::Pipe {
 public:
  Status write(std::string_view bytes, double&) override {
    held_ += bytes;
    return Status::done;
  }
  Status read(char* target, std::size_t count, double&) override {
    if (count > held_.size() - taken_) return Status::closed;
    taken_ += held_.copy(target, count, taken_);
    return Status::done;
  }

 private:
  std::string held_;
  std::size_t taken_ = 0;
};
