#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "image/file.hpp"
#include "image/formats.hpp"
#include "support/catch.hpp"
#include "util/error.hpp"

using namespace smallptcl;
using namespace std::string_literals;

namespace {

Image random_image(std::uint32_t width, std::uint32_t height) {
  std::mt19937 random(width);
  std::exponential_distribution<float> radiance(2);
  Image image = black_image(width, height);
  image.variance = image.mean;
  for (Planes* planes : {&image.mean, &image.variance}) {
    for (std::vector<float>& plane : *planes) {
      for (float& value : plane) value = radiance(random);
    }
  }
  image.notes = {{"scene", "Küche 台所.toml"}, {"device", "<b>\"GPU\"</b>\nline"}, {"seed", ""}};
  return image;
}

std::string bytes_from(void (*write)(const Image&, const ByteSink&), const Image& image) {
  std::string bytes;
  write(image, [&bytes](std::string_view written) { bytes = written; });
  return bytes;
}

std::string display_bytes(const Image& image) {
  std::string bytes;
  append_display_bytes(image, bytes);
  return bytes;
}

}  // namespace

TEST_CASE("a display byte is smallpt's") {
  int wrong = 0;
  for (std::uint32_t bits = 0; bits <= std::bit_cast<std::uint32_t>(1.0F); bits += 997) {
    const auto value = std::bit_cast<float>(bits);
    wrong += display_byte(value) != std::lround(std::pow(value, 1 / 2.2) * 255) ? 1 : 0;
  }
  CHECK(wrong == 0);
  CHECK(display_byte(-1) == 0);
  CHECK(display_byte(std::numeric_limits<float>::quiet_NaN()) == 0);
  CHECK(display_byte(1) == 255);
  CHECK(display_byte(std::numeric_limits<float>::infinity()) == 255);
}

TEST_CASE("each format gives back what it can hold") {
  const auto [width, height] =
      GENERATE(table<std::uint32_t, std::uint32_t>({{1, 1}, {37, 19}, {32768, 1}, {1, 32768}}));
  const Image image = random_image(width, height);

  const Image exr = decode_image(bytes_from(write_exr, image));
  CHECK((exr.width == width && exr.height == height && !exr.levels));
  CHECK((exr.mean == image.mean && exr.variance == image.variance));
  CHECK(exr.notes == image.notes);

  const Image pfm = decode_image(bytes_from(write_pfm, image));
  CHECK((pfm.width == width && pfm.mean == image.mean && pfm.variance[0].empty()));

  const Image png = decode_image(encode_png(image));
  CHECK((png.width == width && png.levels == Levels{255}));
  CHECK((display_bytes(png) == display_bytes(image)));
  CHECK(png.notes == image.notes);

  const Image ppm = decode_image(bytes_from(write_ppm, image));
  CHECK((ppm.levels == Levels{255} && ppm.mean == png.mean));
}

TEST_CASE("a PFM has its bottom row first, in either byte order") {
  const Planes grey{{{2, 1}, {2, 1}, {2, 1}}};
  CHECK(decode_image("Pf\n1 2\n-1.0\n\0\0\x80\x3f\0\0\0\x40"s).mean == grey);
  CHECK(decode_image("Pf 1 2 1\n\x3f\x80\0\0\x40\0\0\0"s).mean == grey);
  CHECK(decode_image("Pf\r\n1 2\r\n-1.0\r\n\0\0\x80\x3f\0\0\0\x40"s).mean == grey);
}

TEST_CASE("a PPM reads the same as text, as bytes and in 16 bits") {
  const Planes expected = decode_image("P6\n1 1\n255\n\x0a\x20\xff").mean;
  CHECK(expected[0][0] == Approx(std::pow(10 / 255.0, 2.2)));
  CHECK(decode_image("P3\n1 1\n255\n10 32 255 ").mean == expected);
  CHECK(decode_image("P3\r\n# by hand\r\n1\t1#size\r\n255\r\n10 32 255").mean == expected);
  CHECK(decode_image("P6 1 1 65535\n\x0a\x0a\x20\x20\xff\xff").mean == expected);
  CHECK(decode_image("P5 1 1 255\n\x0a").mean[2] == expected[0]);
}

TEST_CASE("a bad header is refused with its cause") {
  const auto [bytes, cause] = GENERATE(table<std::string, std::string>({
      {"", "not a PNG"},
      {"Plain text", "not a PNG"},
      {"PF\n-4 4\n-1\n", "'-4' is not a valid width"},
      {"PF\n0 4\n-1\n", "outside the limits"},
      {"PF\n32768 32768\n-1\n", "outside the limits"},
      {"PF\n16384 16384\n-1\n", "ends before"},
      {"P3\n16384 16384\n255\n1 2 3", "ends before"},
      {"PF\n1 1\nnan\n123456789012", "not a valid scale"},
      {"Pf\n1 1\n-1\n123456789012", "goes on after"},
      {"P3 1 1 0 0 0 0", "largest level"},
      {"P3 1 1 255 0 0 256", "above the largest"},
  }));
  CHECK_THROWS_WITH(decode_image(bytes), ContainsSubstring(cause));
}

TEST_CASE("a file cut short anywhere is refused") {
  const Image image = random_image(5, 3);
  for (const std::string& bytes : {encode_png(image), bytes_from(write_ppm, image),
                                   bytes_from(write_pfm, image), bytes_from(write_exr, image)}) {
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      CHECK_THROWS_AS(decode_image(bytes.substr(0, size)), Error);
    }
  }
}

TEST_CASE("a damaged file is refused or read as a whole picture") {
  const Image image = random_image(5, 3);
  std::mt19937 random(1);
  for (const std::string& bytes : {encode_png(image), bytes_from(write_ppm, image),
                                   bytes_from(write_pfm, image), bytes_from(write_exr, image)}) {
    for (int trial = 0; trial < 3000; ++trial) {
      std::string damaged = bytes;
      damaged[random() % damaged.size()] = static_cast<char>(random());
      try {
        const Image read = decode_image(damaged);
        REQUIRE(read.mean[2].size() == read.pixels());
      } catch (const Error& error) {
        REQUIRE(error.status() == ExitStatus::bad_input);
      }
    }
  }
}

TEST_CASE("the estimated variance is that of the mean") {
  std::mt19937 random(1);
  std::normal_distribution<float> noise;
  Image image = black_image(100, 100);
  Planes early = image.mean;
  for (std::size_t pixel = 0; pixel < image.pixels(); ++pixel) {
    for (int sample = 0; sample < 12; ++sample) {
      const float value = noise(random);
      image.mean[0][pixel] += value / 12;
      if (sample < 4) early[0][pixel] += value / 4;
    }
  }
  estimate_variance(image, early, 4, 12);
  double sum = 0;
  for (const float variance : image.variance[0]) sum += variance;
  CHECK(sum / 10000 == Approx(1.0 / 12).epsilon(0.06));
}

TEST_CASE("a film adds tallies in any order, and its digest covers only the radiance") {
  const std::vector<Tally> tallies{{{1, 2, 3}, 7, 1}, {{4, 5, 6}, 9, 1}};
  Film film({0, 0, 3, 1}, 0.5);
  Film reversed = film;
  film.add(0, tallies);
  film.add(1, tallies);
  reversed.add(1, tallies);
  reversed.add(0, tallies);
  film.samples = 2;
  CHECK(film.pixels[1] == Tally{{5, 7, 9}, 16, 2});
  CHECK(to_image(film).mean[2] == std::vector<float>{0.75, 2.25, 1.5});
  CHECK_THROWS_AS(film.add(2, tallies), std::out_of_range);

  reversed.pixels[0].trail ^= 1;
  CHECK(film.digest() == reversed.digest());
  reversed.pixels[2].sum[2] ^= 1;
  CHECK(film.digest() != reversed.digest());
  CHECK(Film({0, 0, 3, 1}, 1).digest() != Film({0, 0, 1, 3}, 1).digest());
}
