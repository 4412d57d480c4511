#include "probe/value_list.hpp"

#include <algorithm>
#include <cmath>

#include "probe/functions.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace smallptcl::inline probe {
namespace {

/// SplitMix64's output function.
std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// Removes `mark` and what follows it from `word`, and gives what followed.
std::optional<std::string_view> cut(std::string_view& word, std::string_view mark) {
  const std::size_t place = word.find(mark);
  if (place == std::string_view::npos) return std::nullopt;
  const std::string_view rest = word.substr(place + mark.size());
  word = word.substr(0, place);
  return rest;
}

class ListReader {
 public:
  ListReader(Directive& directive, ListUse use, ProbeDraft& draft)
      : directive_(directive), use_(use), draft_(draft) {}

  ValueList read() {
    take_type();
    while (!directive_.done() && directive_.peek() != ")" && directive_.peek() != "after" &&
           directive_.peek() != "queue") {
      if (directive_.peek() == "," && use_ == ListUse::argument) break;
      if (directive_.accept(",")) continue;
      if (value_type_named(directive_.peek())) {
        take_type();
        continue;
      }
      const std::string_view word = directive_.take("a value");
      if (!directive_.accept("(")) {
        add_literal(word);
      } else if (word == "random") {
        add_random();
      } else if (word == "file") {
        add_file();
      } else if (word == "bits") {
        add_bit_range();
      } else {
        add_results(word);
      }
    }
    if (list_.bytes.empty()) throw directive_.error("a value is missing");
    return std::move(list_);
  }

 private:
  void take_type() {
    const std::string_view word = directive_.take("a type");
    const std::optional<ValueType> type = value_type_named(word);
    if (!type) {
      throw directive_.error("expected a scalar type such as uint or float, not {}",
                             quoted_word(word));
    }
    type_ = *type;
  }

  std::uint64_t bits_of(std::string_view word) const {
    const std::optional<std::uint64_t> bits = bits_in(word, type_);
    if (!bits) throw directive_.error("{} is no {}", quoted_word(word), to_string(type_));
    return *bits;
  }

  std::uint64_t take_after_comma() {
    directive_.require(",");
    return bits_of(directive_.take("a value"));
  }

  /// Makes room for values that are poison so far, and gives the first one's offset.
  std::uint32_t grow(std::uint64_t count) {
    const std::size_t offset = (list_.bytes.size() + type_.size - 1) / type_.size * type_.size;
    draft_.spend(directive_, offset + count * type_.size - list_.bytes.size());
    list_.bytes.resize(offset + count * type_.size, probe_poison);
    return static_cast<std::uint32_t>(offset);
  }

  void note_needs_of_float(const Expected& value) {
    if (!std::isfinite(real_from(value.least, type_))) draft_.probe.add_need("inf-nan");
    if (use_ == ListUse::expected && value.exact() && value.least == type_.top_bit()) {
      draft_.probe.add_need("full-profile");
    }
  }

  void add(Expected value) {
    value.offset = grow(1);
    if (type_ == ValueType{ValueType::Kind::real, 4}) note_needs_of_float(value);
    if (use_ != ListUse::expected) {
      if (!value.exact()) throw directive_.error("only an expected value can have a tolerance");
      std::copy_n(reinterpret_cast<const char*>(&value.least), type_.size,
                  &list_.bytes[value.offset]);
      return;
    }
    if (draft_.expected_left-- == 0) {
      throw directive_.error("a probe can expect at most {} values", max_probe_expected);
    }
    list_.expected.push_back(value);
  }

  Expected exactly(std::uint64_t bits) const { return Expected::exactly(0, type_, bits); }

  /// The specification leaves the bits of a NaN open.
  Expected as_number(std::uint64_t bits) const {
    const bool open =
        use_ == ListUse::expected && type_.real() && std::isnan(real_from(bits, type_));
    return open ? within_ulps(NAN, 0, type_) : exactly(bits);
  }

  double ulps_in(std::string_view word) const {
    if (!type_.real()) throw directive_.error("only a float or a double has ulps");
    const std::optional<double> ulps = parse_number<double>(word);
    if (!ulps || !(*ulps >= 0 && *ulps <= 1e6)) {
      throw directive_.error("{} is no number of ulps from 0 to 1e6", quoted_word(word));
    }
    return *ulps;
  }

  void add_literal(std::string_view word) {
    const std::string_view repeats = cut(word, "*").value_or("1");
    const std::uint32_t count = parse_number<std::uint32_t>(repeats).value_or(0);
    if (count == 0) throw directive_.error("{} is no number of repeats", quoted_word(repeats));
    if (word == "?") {
      grow(count);
    } else if (const auto last = cut(word, "..")) {
      const std::uint64_t first_bits = bits_of(word);
      const std::uint64_t last_bits = bits_of(*last);
      const std::uint64_t bias = type_.is_signed() ? type_.top_bit() : 0;
      if (type_.real()) return add_between(first_bits, last_bits, count);
      if ((first_bits ^ bias) > (last_bits ^ bias)) throw directive_.error("a run goes upwards");
      for (std::uint32_t i = 0; i < count; ++i) {
        for (std::uint64_t bits = first_bits;; bits = (bits + 1) & type_.all_bits()) {
          add(exactly(bits));
          if (bits == last_bits) break;
        }
      }
    } else {
      const auto tolerance = cut(word, "~");
      const std::uint64_t bits = bits_of(word);
      Expected value = lower_case(word).starts_with("0x") ? exactly(bits) : as_number(bits);
      if (tolerance) {
        const double ulps = ulps_in(*tolerance);
        // Nothing tells which function the limit is of.
        if (ulps > 0) draft_.probe.add_need("full-profile");
        value =
            within_ulps(parse_number<double>(word).value_or(real_from(bits, type_)), ulps, type_);
      }
      for (std::uint32_t i = 0; i < count; ++i) add(value);
    }
  }

  void add_between(std::uint64_t first, std::uint64_t last, std::uint32_t count) {
    if (use_ != ListUse::expected || (first ^ last) >= type_.top_bit() ||
        !(real_from(first, type_) < real_from(last, type_))) {
      throw directive_.error("a run is of integers; an expected range goes upwards, with one sign");
    }
    for (; count > 0; --count)
      add({0, type_, type_.all_bits(), std::min(first, last), std::max(first, last)});
  }

  void add_file() {
    std::string name(directive_.take("the file's name"));
    while (!directive_.accept(")")) name.append(" ").append(directive_.take("')'"));
    const std::optional<std::string> bytes =
        draft_.options.read(path_beside(draft_.probe.file, name));
    if (!bytes) throw directive_.error("there is no file {} beside the probe", quoted_word(name));
    if (bytes->size() % type_.size != 0) {
      throw directive_.error("{} has {} bytes, which is no number of {}s", quoted_word(name),
                             bytes->size(), to_string(type_));
    }
    for (std::size_t at = 0; at < bytes->size(); at += type_.size)
      add(as_number(bits_at(*bytes, at, type_)));
    draft_.reads_files = true;
  }

  /// Even over the bits between two values, so that floats cover every magnitude alike.
  void add_random() {
    const std::uint32_t count = directive_.take_count("the count", 1, max_probe_memory_bytes);
    std::uint64_t first = 0;
    std::uint64_t last = type_.all_bits();
    if (type_.real() || directive_.peek() == ",") {
      first = take_after_comma();
      last = take_after_comma();
    }
    directive_.require(")");
    if (type_.real()) {
      if ((first ^ last) >= type_.top_bit()) throw directive_.error("give bounds of one sign");
      if (first > last) std::swap(first, last);
    }
    const std::uint64_t span = ((last - first) & type_.all_bits()) + 1;  // 0 for all 2^64
    const std::uint64_t stream = scrambled(draft_.probe.memory.size() + 1);
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint64_t draw = scrambled(stream + list_.bytes.size() * 0x9e3779b97f4a7c15);
      add(exactly((first + (span == 0 ? draw : draw % span)) & type_.all_bits()));
    }
  }

  void add_bit_range() {
    const Expected range{0, type_, bits_of(directive_.take("a mask")), take_after_comma(),
                         take_after_comma()};
    directive_.require(")");
    if (range.least > range.most) throw directive_.error("no bits lie in that range");
    add(range);
  }

  void add_results(std::string_view name) {
    const HostFunction* function = host_function(name, type_);
    if (function == nullptr) {
      throw directive_.error("the host has no function {} for {}; it has {}", quoted_word(name),
                             to_string(type_), host_function_names(type_));
    }
    std::vector<std::string_view> operands;
    do {
      operands.emplace_back(draft_.probe.memory[draft_.take_memory(directive_)].bytes);
    } while (directive_.accept(","));
    directive_.require(")");
    const std::size_t size = operands[0].size();
    if (operands.size() != function->arity || size % type_.size != 0 ||
        std::ranges::any_of(operands, [&](std::string_view each) { return each.size() != size; })) {
      throw directive_.error("{} takes {} buffers of {}, of one size", name, function->arity,
                             to_string(type_));
    }
    if (directive_.peek().starts_with('~') != (function->ideal != nullptr)) {
      throw directive_.error("{} {}", name,
                             function->ideal ? "needs a limit in ulps, such as ~4" : "is exact");
    }
    const double ulps = function->ideal ? ulps_in(directive_.take("").substr(1)) : 0;
    if (ulps < function->embedded_ulps) draft_.probe.add_need("full-profile");
    for (std::size_t offset = 0; offset < size; offset += type_.size) {
      HostFunction::Bits bits{};
      HostFunction::Reals reals{};
      for (std::size_t i = 0; i < operands.size(); ++i) {
        bits[i] = bits_at(operands[i], offset, type_);
        if (function->ideal) reals[i] = real_from(bits[i], type_);
      }
      try {
        add(function->ideal ? within_ulps(function->ideal(reals), ulps, type_)
                            : as_number(function->exact(type_, bits)));
      } catch (const std::domain_error& error) {
        throw directive_.error("{}, at element {}: {}", name, offset / type_.size, error.what());
      }
    }
  }

  Directive& directive_;
  ListUse use_;
  ProbeDraft& draft_;
  ValueType type_;
  ValueList list_;
};

}  // namespace

std::uint32_t ProbeDraft::take_memory(Directive& directive) const {
  const std::string_view name = directive.take("a buffer's or image's name");
  const auto found = memory_index.find(name);
  if (found == memory_index.end()) {
    throw directive.error("no buffer or image is named {}", quoted_word(name));
  }
  return found->second;
}

void ProbeDraft::spend(const Directive& directive, std::uint64_t bytes) {
  if (bytes > bytes_left) {
    throw directive.error("a probe's values can take at most {} MiB", max_probe_memory_bytes >> 20);
  }
  bytes_left -= bytes;
}

ValueList read_values(Directive& directive, ListUse use, ProbeDraft& draft) {
  return ListReader(directive, use, draft).read();
}

}  // namespace smallptcl::inline probe
