#include "platform/text/decoder.h"

#include <gtest/gtest.h>

namespace miner {
namespace {

using std::string_literals::operator""s;

TEST(Decoder, GivesTheSameTextWhereverTheBytesAreCut) {
  const struct {
    const char* encoding;
    std::string bytes;
    const char* text;
  } rows[] = {{"windows-1251", "\xC3\xE5\xF0", "Гер"},
              {"CP1250", "R\xE9ti \x8A", "Réti Š"},
              {"cp866", "\x83\xA5\xE0", "Гер"},
              {"KOI8-R", "\xE7\xC5\xD2", "Гер"},
              {"ISO-8859-2", "\xA9\xE8", "Šč"},
              {"latin1", "R\xE9ti", "Réti"},
              {"Shift_JIS", "a\x8F\xAB\x8A\xFB", "a将棋"},
              {"utf8", "♔é🙂", "♔é🙂"},
              {"UTF-16BE", "\0a\x26\x54\xD8\x3D\xDE\x42"s, "a♔🙂"},
              {"UTF-16LE", "a\0\x54\x26\x3D\xD8\x42\xDE"s, "a♔🙂"}};
  for (const auto& [encoding, bytes, text] : rows) {
    for (std::size_t cut = 1; cut <= bytes.size(); ++cut) {
      const std::unique_ptr<Decoder> decoder = Decoder::From(encoding);
      ASSERT_NE(decoder, nullptr) << encoding;
      std::string pending = bytes.substr(0, cut);
      std::string decoded = decoder->TakePrefix(pending);
      decoded += decoder->TakePrefix(pending += bytes.substr(cut));
      EXPECT_EQ(decoded, text) << encoding << " cut at " << cut;
      EXPECT_EQ(pending, "");
    }
  }
}

TEST(Decoder, LeavesAllFromTheFirstBadCharacter) {
  std::string bytes = "é\xFFxyzzy";
  EXPECT_EQ(Decoder::From("UTF-8")->TakePrefix(bytes), "é");
  EXPECT_EQ(bytes, "\xFFxyzzy");
}

TEST(IsUtf8, RefusesWhatOnlyLooksLikeIt) {
  EXPECT_TRUE(IsUtf8("Réti ♔🙂"));
  for (const char* bytes : {"R\xE9ti", "\xC3", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"})
    EXPECT_FALSE(IsUtf8(bytes)) << bytes;
}

}  // namespace
}  // namespace miner
