#include "cli/options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "util/error.hpp"
#include "util/text.hpp"
#include "util/version.hpp"

namespace smallptcl::inline cli {
namespace {

/// 0 if it is no number with one of those units. CLI11 would round the product to six digits.
double in_base_unit(const std::string& given, const CLI::Validator& units) try {
  const std::size_t digits = std::min(given.find_first_not_of("0123456789."), given.size());
  std::string factor = "1 " + given.substr(digits);
  units(factor);
  return parse_number<double>(given.substr(0, digits)).value_or(0) *
         parse_number<double>(trim(factor)).value_or(0);
} catch (const CLI::ValidationError&) {
  return 0;
}

}  // namespace

Options::Options(const std::string& program, const std::string& summary, const std::string& footer)
    : app_(std::make_shared<CLI::App>(summary, program)) {
  app_->allow_windows_style_options(false);  // on Windows too, /folder/file is a path
  app_->footer(footer);
  app_->set_version_flag("--version", fmt::format("smallptcl {}, tracer version {}",
                                                  program_version(), tracer_version));
}

void Options::flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag(name, target, help);
}

void Options::text(const std::string& name, const std::string& value, std::string& target,
                   const std::string& help) {
  const auto read = [&target](const std::string& given) {
    if (given.empty()) throw bad_input("the value is empty");
    target = given;
  };
  custom(name, value, read, help);
}

void Options::texts(const std::string& name, const std::string& value,
                    std::vector<std::string>& target, const std::string& help) {
  const auto read = [&target](const CLI::results_t& given) {
    target = given;
    return true;
  };
  CLI::Option* const option = app_->add_option(name, read, help)->type_name(value)->take_all();
  if (!name.starts_with('-')) option->expected(1, -1)->allow_extra_args();
}

void Options::number(const std::string& name, std::uint32_t& target, std::uint32_t least,
                     std::uint32_t most, const std::string& help) {
  const auto read = [&target, least, most](const std::string& given) {
    const auto value = parse_number<std::uint32_t>(given);
    if (!value || *value < least || *value > most) {
      throw bad_input("'{}' is not a whole number from {} to {}", given, least, most);
    }
    target = *value;
  };
  custom(name, "N", read, help);
}

void Options::duration(const std::string& name, double& seconds, const std::string& help) {
  const auto read = [&seconds](const std::string& given) {
    const std::map<std::string, int> units{
        {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
    seconds = in_base_unit(given, CLI::AsNumberWithUnit(units));
    if (seconds > 0 && seconds <= 366 * 86400.0) return;
    throw bad_input("'{}' is not a time above 0 and up to a year, such as 90, 10m or 8h", given);
  };
  custom(name, "TIME", read, help);
}

void Options::shard(std::size_t& index, std::size_t& count, const std::string& help) {
  const auto read = [&index, &count](const std::string& given) {
    const std::size_t slash = given.find('/');
    index = parse_number<std::size_t>(given.substr(0, slash)).value_or(0);
    count = parse_number<std::size_t>(given.substr(slash + 1)).value_or(0);
    if (slash == std::string::npos || index < 1 || index > count) {
      throw bad_input("'{}' is not I/N with I from 1 to N, such as 1/4", given);
    }
  };
  custom("--shard", "I/N", read, help);
}

void Options::size(const std::string& name, double& bytes, double& share, const std::string& help) {
  const auto read = [&bytes, &share](const std::string& given) {
    bytes = in_base_unit(given, CLI::AsSizeValue(/*kb_is_1000=*/false));
    if (given.ends_with('%')) share = in_base_unit(given.substr(0, given.size() - 1), {}) / 100;
    if (bytes >= 0x1p20 || (share > 0 && share <= 1)) return;
    throw bad_input("'{}' is not a size of 1M or more, such as 512M or 4G, nor a share such as 50%",
                    given);
  };
  custom(name, "SIZE", read, help);
}

void Options::choice(const std::string& name, std::string& target,
                     const std::vector<std::string>& words, const std::string& help) {
  const auto read = [&target, words](const std::string& given) {
    target = lower_case(given);
    if (std::ranges::find(words, target) == words.end()) {
      throw bad_input("'{}' is not one of {}", given, join(words, ", "));
    }
  };
  custom(name, join(words, "|"), read, help);
}

void Options::custom(const std::string& name, const std::string& value,
                     const std::function<void(const std::string&)>& read, const std::string& help) {
  const auto read_named = [name, read](const CLI::results_t& given) {
    try {
      read(given.back());
    } catch (const Error& error) {
      throw bad_input("{}: {}", name, error.what());
    }
    return true;
  };
  app_->add_option(name, read_named, help)->type_name(value);
}

void Options::require(const std::string& name) { app_->get_option(name)->required(); }

std::vector<OptionHelp> Options::help() const {
  std::vector<OptionHelp> all;
  for (const CLI::Option* option : app_->get_options()) {
    OptionHelp& help = all.emplace_back();
    for (const std::string& name : option->get_snames()) help.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) help.names.push_back("--" + name);
    help.positional = option->get_positional();
    help.many = option->get_allow_extra_args();
    help.required = option->get_required();
    if (option->get_items_expected_max() > 0) help.value = option->get_type_name();
    help.text = option->get_description();
  }
  return all;
}

bool Options::given(const std::string& name) const { return app_->count(name) > 0; }

bool Options::parse(std::vector<std::string> arguments) {
  std::ranges::reverse(arguments);  // CLI11 reads from the back
  try {
    app_->parse(arguments);
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    throw bad_input("{} (see `{} --help`)", error.what(), app_->get_name());
  }
  return true;
}

}  // namespace smallptcl::inline cli
