#include <gtest/gtest.h>

#include <random>

#include "support/encoding/decode.hpp"
#include "support/encoding/unicode.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"

namespace gauntlet::inline support {
namespace {

using namespace std::string_literals;

std::string decoded(std::string_view bytes,
                    const std::vector<std::string>& legacy = default_encodings()) {
  const auto result = decode(bytes, legacy);
  return result ? result->encoding + ":" + result->text : "nothing";
}

TEST(Decode, GoesByTheByteOrderMark) {
  EXPECT_EQ(decoded("\xEF\xBB\xBF棋"), "UTF-8:棋");
  EXPECT_EQ(decoded("\xFF\xFEx\0\xCB\x68"s), "UTF-16LE:x棋");
  EXPECT_EQ(decoded("\xFE\xFF\0x\x68\xCB"s), "UTF-16BE:x棋");
}

TEST(Decode, TellsLegacyEncodingsApart) {
  EXPECT_EQ(decoded("\xC6\xE5\xC5\xCC\xCE\xCA\xCC\xE2"), "GB18030:棋盘问题");
  EXPECT_EQ(decoded("\xB3\x5C\xA5\x5C\xBB\x5C"), "Big5:許功蓋");
  EXPECT_EQ(decoded("M\xFCller"), "Windows-1252:Müller");
  EXPECT_EQ(decoded("Gr\366\337e N\303O"), "Windows-1252:Größe NÃO");
  EXPECT_EQ(decoded("a\272\315b"), "GB18030:a和b");
  EXPECT_EQ(decoded("%d\244H"), "Big5:%d人");
  EXPECT_EQ(decoded("\\nGr\366\337e"), "Windows-1252:\\nGröße");
}

TEST(Decode, KeepsToTheGivenList) {
  EXPECT_EQ(decoded("\xC0\xEE\xAB\x68", {"GBK"}), "GBK:李玥");
  EXPECT_EQ(decoded("Jos\xE9,", {"GBK"}), "nothing");
}

TEST(Decode, TakesTheFirstDeclaredEncodingThatFits) {
  const std::vector<std::string> declared = {"ASCII", "Shift_JIS", "GBK"};
  EXPECT_EQ(decode_declared("\x95\x5C\\n~", declared).value_or(Decoded{}).text, "表\\n~");
  EXPECT_EQ(decode_declared("表", declared).value_or(Decoded{}).encoding, "UTF-8");
  EXPECT_FALSE(decode_declared("\xEF\xBB\xBF\x95\x5C", declared));
}

TEST(Decode, AMissingConverterIsTheMachinesFault) {
  EXPECT_TRUE(find_unknown_encoding({"GBK", "no-such-encoding"}));
  EXPECT_THROW(decode("\xC0\xEE", {"no-such-encoding"}), MachineError);
}

TEST(Decode, RandomBytesGiveUtf8OrNothing) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string bytes(random() % 12, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random());
    const auto result = decode(bytes);
    EXPECT_TRUE(!result || is_valid_utf8(result->text));
    EXPECT_EQ(trim_unicode(trim_unicode(bytes)), trim_unicode(bytes));
  }
}

TEST(Unicode, FoldsWhatReadsTheSame) {
  EXPECT_EQ(normalise("e\u0301"), "é");
  EXPECT_EQ(fold("ＲＯＯＫＳ Straße"), "rooks strasse");
  EXPECT_EQ(fold_to_letters("Two_Queens (Zoë) 二"), "twoqueenszoe二");
  EXPECT_EQ(trim_unicode("\u00A0 a b\u3000"), "a b");
  EXPECT_EQ(display_width("a棋"), 3U);
}

}  // namespace
}  // namespace gauntlet::inline support
