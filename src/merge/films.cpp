#include "merge/merge.hpp"
#include "render/picture_files.hpp"
#include "util/output.hpp"
#include "util/text.hpp"

namespace smallptcl::inline merge {
namespace {

/// Which of the whole picture's samples are not held, by the shares that they belong to.
std::string missing_from(const FilmOrigin& all) {
  const SampleSet missing = SampleSet({0, all.goal}).without(all.held);
  if (missing.empty()) return {};
  std::vector<std::string> shares;
  for (std::uint32_t shard = 1; shard <= all.shards && all.shards > 1 && shares.size() <= 20;
       ++shard) {
    const SampleRun share = share_of(all.goal, shard, all.shards);
    const std::uint32_t lacking = SampleSet(share).shared_with(missing).count();
    if (lacking > 0)
      shares.push_back(
          fmt::format("{}{}/{}", lacking < share.count() ? "part of " : "", shard, all.shards));
  }
  if (shares.size() > 20) shares.back() = "more";
  return shares.empty() ? "missing samples: " + missing.describe()
                        : "missing shares: " + join(shares, ", ");
}

void add(SavedFilm& all, const SavedFilm& more, const std::string& path, const std::string& first) {
  FilmOrigin& origin = all.origin;
  if (const std::string cause = difference_between(more.origin, origin); !cause.empty())
    throw bad_input("beside {}, {} is of {}", first, path, cause);
  if (const SampleSet twice = origin.held.shared_with(more.origin.held); !twice.empty())
    throw bad_input("{} overlaps an earlier film, in the samples {}", path, twice.describe());
  all.film.add(more.film);
  origin.held.add(more.origin.held);
  if (std::pair(origin.goal, origin.shards) != std::pair(more.origin.goal, more.origin.shards))
    origin.shards = 1;
  origin.goal = std::max(origin.goal, more.origin.goal);
  for (const char* name : {"device", "host", "fault"}) {
    const auto note = more.origin.notes.find(name);
    if (note != more.origin.notes.end()) add_to_note(origin.notes[name], note->second);
  }
}

}  // namespace

ExitStatus merge_films(const MergeRequest& request) {
  const PictureFiles files{request.outputs};
  files.require();
  SavedFilm all = load_film(request.inputs.front());
  FirstHalf first_half;
  for (std::size_t i = 1; i < request.inputs.size(); ++i) {
    if (i == request.inputs.size() / 2 && files.has(".exr"))
      first_half = {to_image(all.film).mean, all.film.samples};
    add(all, load_film(request.inputs[i]), request.inputs[i], request.inputs.front());
  }
  const std::string gap = missing_from(all.origin);
  request.check_gap(gap);
  files.require_no_loss(all.origin);
  all.origin.shard = all.origin.shards = 1;
  Rendering rendering = to_rendering(all.film, image_notes(all.origin), std::move(first_half));
  print_out("digest: {}\nspp: {}\n", rendering.image.notes.at("digest"), rendering.samples);
  files.save_films(all.origin, all.film, true);
  files.save_images(rendering, all.origin.goal, true);
  if (all.origin.notes.contains("fault"))
    throw DriverError(Verdict::fail,
                      "the picture cannot be trusted: " + all.origin.notes.at("fault"));
  if (!gap.empty()) throw Error(ExitStatus::nothing_tested, gap);
  return ExitStatus::good;
}

}  // namespace smallptcl::inline merge
