// Reading JSON reports back.
#pragma once

#include <string>

#include "report/json.hpp"
#include "report/shards.hpp"

namespace smallptcl::inline report {

struct SavedReport {
  std::string path;
  std::string kind;  ///< the command that wrote it, such as "verify"
  Json json;

  /// What `read` makes of the JSON. A missing or mistyped field becomes bad_input.
  template <class Read>
  auto read(const Read& read) const try {
    return read(json);
  } catch (const Json::exception& error) {
    throw damaged(error.what());
  } catch (const std::invalid_argument& error) {
    throw damaged(error.what());
  }

  /// Its file, and when and how it was made.
  Json origin() const;

 private:
  Error damaged(const std::string& cause) const {
    return bad_input("{} is not a whole report of {}: {}", path, kind, cause);
  }
};

/// Whether the file is JSON, by its name or by how it begins.
bool is_report_file(const std::string& path);

/// Throws bad_input unless it is a report of ours, in a version of its format that is known.
SavedReport read_report(const std::string& path);

// These are for use within SavedReport::read().

/// The reverse of json_of().
Device device_from(const Json& json);

/// The report's `devices`, with what add_drivers() wrote.
DeviceList listing_from(const Json& report);

inline Json json_of(const Shards& shards) {
  return {{"count", shards.count}, {"held", shards.held}};
}
Shards shards_from(const Json& json);

/// The value among the first `count` of an enum that to_string() spells so.
template <class Enum>
Enum enum_from(const Json& word, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    if (word.get<std::string>() == to_string(static_cast<Enum>(i))) return static_cast<Enum>(i);
  }
  throw std::invalid_argument(word.dump() + " is not known");
}

inline Verdict verdict_from(const Json& word) { return enum_from<Verdict>(word, verdict_count); }

}  // namespace smallptcl::inline report
