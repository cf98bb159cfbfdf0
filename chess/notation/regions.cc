#include "chess/notation/regions.h"

#include <array>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/play/symmetry.h"

namespace miner {
namespace {

constexpr Bitboard kSideFiles = Bitboard::File(0) | Bitboard::File(7);
constexpr std::array<std::pair<std::string_view, Bitboard>, 4> kNamedRegions = {
    {{"light", Bitboard::LightSquares()},
     {"dark", ~Bitboard::LightSquares()},
     {"corner", kSideFiles& Bitboard::BackRanks()},
     {"edge", kSideFiles | Bitboard::BackRanks()}}};

// The smallest rectangle that holds all the squares.
Bitboard RectangleAround(Bitboard squares) {
  const Bitboard columns(FilesOf(squares));
  Bitboard files;
  Bitboard ranks;
  for (int file = columns.First().file(); file <= columns.Last().file(); ++file) {
    files |= Bitboard::File(file);
  }
  for (int rank = squares.First().rank(); rank <= squares.Last().rank(); ++rank) {
    ranks |= Bitboard::Rank(rank);
  }
  return files & ranks;
}

std::optional<Bitboard> ParseSquareOrLine(const std::string& text) {
  if (const std::optional<Square> square = Square::Parse(text)) return Bitboard::Of(*square);
  if (text.size() != 1) return std::nullopt;
  if (Square::Exists(text[0] - 'a', 0)) return Bitboard::File(text[0] - 'a');
  if (Square::Exists(0, text[0] - '1')) return Bitboard::Rank(text[0] - '1');
  return std::nullopt;
}

}  // namespace

std::optional<Bitboard> ParseRegion(const std::string& given) {
  const std::string text = absl::AsciiStrToLower(absl::StripAsciiWhitespace(given));
  for (const auto& [name, squares] : kNamedRegions) {
    if (text == name) return squares;
  }
  const std::vector<std::string> ends = absl::StrSplit(absl::StrReplaceAll(text, {{" ", ""}}), '-');
  if (ends.size() > 2) return std::nullopt;
  const std::optional<Bitboard> first = ParseSquareOrLine(ends.front());
  const std::optional<Bitboard> last = ParseSquareOrLine(ends.back());
  if (!first || !last) return std::nullopt;
  const bool alike =
      first->Count() == last->Count() && (FilesOf(*first) == 0xFF) == (FilesOf(*last) == 0xFF);
  if (!alike) return std::nullopt;
  return RectangleAround(*first | *last);
}

std::string RegionText(Bitboard squares) {
  for (const auto& [name, region] : kNamedRegions) {
    if (squares == region) return std::string(name);
  }
  if (squares.Several() && RectangleAround(squares) == squares) {
    const std::string first = squares.First().Name();
    if (squares == Bitboard::File(squares.First().file())) return first.substr(0, 1);
    if (squares == Bitboard::Rank(squares.First().rank())) return first.substr(1);
    return absl::StrCat(first, "-", squares.Last().Name());
  }
  std::vector<std::string> names;
  for (const Square square : squares) names.push_back(square.Name());
  return absl::StrJoin(names, ",");
}

}  // namespace miner
