#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace smallptcl::inline cli {

/// An option or a positional word, as --help shows it.
struct OptionHelp {
  std::vector<std::string> names;  ///< with their dashes; none if it is only positional
  bool positional = false, required = false;
  bool many = false;  ///< whether it takes several words at once
  std::string value;  ///< empty for a flag
  std::string text;
};

/// The options of one command. Keeps CLI11, which is slow to compile, in a single source file.
/// A name without dashes is positional; `value` is the word that stands for the value in --help.
class Options {
 public:
  Options(const std::string& program, const std::string& summary, const std::string& footer);

  void flag(const std::string& name, bool& target, const std::string& help);
  void text(const std::string& name, const std::string& value, std::string& target,
            const std::string& help);
  /// An option that may repeat, with one value each time; or all the positional words.
  void texts(const std::string& name, const std::string& value, std::vector<std::string>& target,
             const std::string& help);
  /// A decimal whole number from `least` to `most`.
  void number(const std::string& name, std::uint32_t& target, std::uint32_t least,
              std::uint32_t most, const std::string& help);
  /// A positive time in seconds, or with a unit: 90, 2.5s, 10m, 8h.
  void duration(const std::string& name, double& seconds, const std::string& help);
  /// --shard I/N.
  void shard(std::size_t& index, std::size_t& count, const std::string& help);
  /// Bytes, as in 512M or 2GiB and at least 1M, or else a share from a percentage such as 50%.
  void size(const std::string& name, double& bytes, double& share, const std::string& help);
  /// One of a few words, in any letter case.
  void choice(const std::string& name, std::string& target, const std::vector<std::string>& words,
              const std::string& help);
  /// A value for `read` to interpret. What it throws as bad_input is reported under the name.
  void custom(const std::string& name, const std::string& value,
              const std::function<void(const std::string&)>& read, const std::string& help);
  /// Makes an option that is already declared compulsory.
  void require(const std::string& name);

  /// Those that are declared, in that order.
  std::vector<OptionHelp> help() const;

  /// Once they are parsed: whether the user gave that one.
  bool given(const std::string& name) const;

  /// False if --help or --version was asked for and answered. Throws bad_input.
  bool parse(std::vector<std::string> arguments);

 private:
  std::shared_ptr<CLI::App> app_;
};

}  // namespace smallptcl::inline cli
