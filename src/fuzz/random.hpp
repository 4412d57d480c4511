#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace smallptcl::fuzz {

/// SplitMix64. The standard library's distributions differ between hosts, so none is used. Nor may
/// two draws be arguments of one call, unless braces fix their order.
class Random {
 public:
  /// A stream of its own for each list of keys.
  Random(std::initializer_list<std::uint64_t> keys) {
    for (const std::uint64_t key : keys) state_ = bits() ^ key;
  }

  std::uint64_t bits() {
    std::uint64_t mixed = state_ += 0x9e37'79b9'7f4a'7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58'476d'1ce4'e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d0'49bb'1331'11eb;
    return mixed ^ mixed >> 31;
  }
  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(bits() % count); }
  std::uint32_t between(std::uint32_t least, std::uint32_t most) {
    return least + below(most - least + 1);
  }
  bool one_in(std::size_t count) { return below(count) == 0; }

  template <class Range>
  auto pick(const Range& range) {
    return std::data(range)[below(std::size(range))];
  }
  template <class T>
  T pick(std::initializer_list<T> list) {
    return list.begin()[below(list.size())];
  }

  /// An index, with odds in proportion to the weights, of which one is positive.
  template <class Range>
  std::size_t weighted(const Range& weights) {
    std::uint32_t total = 0;
    for (const std::uint32_t weight : weights) total += weight;
    std::uint32_t left = below(total);
    std::size_t index = 0;
    while (left >= weights[index]) left -= weights[index++];
    return index;
  }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace smallptcl::fuzz
