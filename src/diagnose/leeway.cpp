#include "diagnose/leeway.hpp"

#include <algorithm>
#include <cmath>

#include "util/text.hpp"

namespace smallptcl::inline diagnose {
namespace {

constexpr ValueType float_type{ValueType::Kind::real, 4};

MemoryLayout image_layout(const std::string& format) {
  const std::string channel = format.substr(format.find_first_of("0123456789"));
  ValueType type{.size = static_cast<std::uint8_t>(
                     channel.starts_with('8') ? 1 : (channel.starts_with("16") ? 2 : 4))};
  if (channel.ends_with('f')) type.kind = ValueType::Kind::real;
  if (channel.ends_with('s') || (channel.ends_with('i') && !channel.ends_with("ui")))
    type.kind = ValueType::Kind::signed_integer;
  return {{type, 1, true}, !channel.ends_with('f') && !channel.ends_with('i')};
}

double median_size(std::string_view bytes, ValueType type) {
  std::vector<double> sizes;
  for (std::size_t at = 0; at + type.size <= bytes.size(); at += type.size) {
    const double size = std::abs(real_from(bits_at(bytes, at, type), type));
    if (std::isnormal(size)) sizes.push_back(size);
  }
  if (sizes.empty()) return 0;
  const auto middle = sizes.begin() + (std::ssize(sizes) - 1) / 2;
  std::nth_element(sizes.begin(), middle, sizes.end());
  return *middle;
}

Expected real_near(Expected value, double tolerance, double typical) {
  const ValueType type = value.type;
  const double real = real_from(value.least, type);
  const std::uint64_t unsigned_bits = type.top_bit() - 1;
  if (std::isnan(real))
    return {value.offset, type, unsigned_bits, bits_of_real(INFINITY, type) + 1, unsigned_bits};
  if (std::isinf(real) || tolerance == 0) return value;
  const double slack = tolerance * std::max(std::abs(real), typical);
  const std::uint64_t most = bits_of_real(std::abs(real) + slack, type);
  if (std::abs(real) <= slack) return {value.offset, type, unsigned_bits, 0, most};
  const std::uint64_t sign = value.least & type.top_bit();
  return {value.offset, type, type.all_bits(), sign | bits_of_real(std::abs(real) - slack, type),
          sign | most};
}

/// A range of bits cannot pass from -1 to 0, nor from the largest number to the smallest.
Expected within_one(Expected value) {
  const std::uint64_t half = value.type.is_signed() ? value.type.top_bit() - 1 : value.mask;
  if ((value.least & half) != 0) --value.least;
  if ((value.most & half) != half) ++value.most;
  return value;
}

}  // namespace

MemoryLayout layout_of(const Probe& probe, std::size_t memory, const KernelText& kernel) {
  if (probe.memory[memory].is_image())
    return image_layout(image_formats()[probe.memory[memory].format].name);
  MemoryLayout layout;
  for (const ProbeStep& step : probe.steps) {
    for (std::size_t position = 0; position < step.arguments.size(); ++position) {
      const ProbeArgument& argument = step.arguments[position];
      if (argument.names_memory() && argument.number == memory && !layout.element.writable)
        layout.element = kernel.pointee(step.kernel, position);
    }
  }
  return layout;
}

std::vector<Expected> values_near(std::string_view bytes, const MemoryLayout& layout,
                                  double tolerance) {
  const std::optional<ValueType>& known = layout.element.type;
  ValueType type = known.value_or(ValueType{});
  if (bytes.size() % type.size != 0) type = {.size = 1};
  const double typical = type.real() ? median_size(bytes, type) : 0;
  std::vector<Expected> values;
  for (std::uint32_t at = 0; at < bytes.size(); at += type.size) {
    // The fourth place of a vector of three is padding.
    if (layout.element.width == 3 && at / type.size % 4 == 3) continue;
    const std::uint64_t bits = bits_at(bytes, at, type);
    Expected value = Expected::exactly(at, type, bits);
    if (type.real()) {
      value = real_near(value, tolerance, typical);
    } else if (type.size < 4 && (tolerance > 0 || layout.normalised)) {
      value = within_one(value);
    } else if (!known && tolerance > 0) {
      const double size = std::abs(real_from(bits, float_type));
      if (size > 1e-12 && size < 1e12)
        value = real_near(Expected::exactly(at, float_type, bits), tolerance, 0);
    }
    values.push_back(value);
  }
  return values;
}

}  // namespace smallptcl::inline diagnose
