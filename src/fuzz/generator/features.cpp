#include "fuzz/generator/features.hpp"

#include <algorithm>

#include "opencl/needs.hpp"
#include "opencl/spirv.hpp"
#include "util/text.hpp"

namespace smallptcl::fuzz {

std::string needs_of(Feature newer) {
  constexpr std::array needs{"__opencl_c_subgroups",
                             "__opencl_c_work_group_collective_functions",
                             "opencl-c=2.0",
                             "__opencl_c_atomic_order_acq_rel __opencl_c_atomic_scope_device",
                             "__opencl_c_generic_address_space",
                             "__opencl_c_program_scope_global_variables",
                             "spir-v"};
  return needs.at(static_cast<std::size_t>(newer) - static_cast<std::size_t>(first_newer_feature));
}

void Features::add(const std::string& names) {
  for (const std::string& name : split(lower_case(names), ',')) {
    const auto found = std::ranges::find(feature_names, trim(name));
    if (found == feature_names.end()) {
      throw bad_input("'{}' is none of {}", printable_line(name),
                      join({feature_names.begin(), feature_names.end()}, ", "));
    }
    bits_.set(static_cast<std::size_t>(found - feature_names.begin()));
  }
}

std::string Features::names() const {
  std::vector<std::string> chosen;
  for (std::size_t i = 0; i < bits_.size(); ++i) {
    if (bits_[i]) chosen.emplace_back(feature_names[i]);
  }
  return join(chosen, ",");
}

Recipe Recipe::within(const DeviceInfo& device) const {
  Recipe own = *this;
  const auto drop_if = [&](bool lacking, std::initializer_list<Feature> features) {
    for (const Feature feature : features)
      own.never.set(feature, own.never.has(feature) || lacking);
  };
  // The embedded profile may give a zero either sign, which as_uint() would show.
  drop_if(!device.full_profile, {Feature::floats, Feature::doubles});
  drop_if(!device.full_profile, {Feature::constant_memory});
  drop_if(static_cast<bool>(device.inexact),
          {Feature::floats, Feature::doubles, Feature::long_integers, Feature::tracer});
  drop_if(!device.doubles, {Feature::doubles});
  drop_if(device.local_memory < (32U << 10), {Feature::local_memory});
  drop_if(device.constant_memory < (64U << 10), {Feature::constant_memory});
  drop_if(device.argument_bytes < 1024, {Feature::arguments});
  drop_if(!device.rounded_divide, {Feature::rounded_divide});
  for (auto i = static_cast<std::size_t>(first_newer_feature); i < feature_names.size(); ++i) {
    for (const std::string& need : split(needs_of(static_cast<Feature>(i)), ' '))
      drop_if(static_cast<bool>(lack_of(need, device)), {static_cast<Feature>(i)});
  }
  drop_if(device.variable_bytes < (32U << 10), {Feature::variables});
  drop_if(static_cast<bool>(lack_of_spirv_tools()), {Feature::spirv});
  std::erase_if(own.standards, [&](const std::string& version) {
    return static_cast<bool>(lack_of_standard(version, device));
  });
  return own;
}

}  // namespace smallptcl::fuzz
