#include "miner/family/family_options.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "chess/notation/regions.h"
#include "chess/notation/spelling.h"

namespace miner {
namespace {

std::string Lowered(std::string_view text) {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(std::string(text)));
}

bool HasRepeat(const std::string& sorted) {
  return std::adjacent_find(sorted.begin(), sorted.end()) != sorted.end();
}

}  // namespace

absl::StatusOr<std::string> ParseFileLetters(std::string_view text) {
  std::string letters = Lowered(text);
  std::erase_if(letters, [](char letter) { return letter == ',' || letter == ' '; });
  if (letters.find_first_not_of("abcdefgh") != std::string::npos) {
    return absl::InvalidArgumentError(Quoted(text) + ": files are the letters a to h");
  }
  std::sort(letters.begin(), letters.end());
  return letters;
}

absl::StatusOr<PawnFiles> ParsePawnFiles(std::string_view text) {
  const std::string lowered = Lowered(text);
  if (lowered == "same") return PawnFiles{.kind = PawnFiles::Kind::kSame};
  if (lowered == "different") return PawnFiles{.kind = PawnFiles::Kind::kDifferent};

  const std::string given = Quoted(text);
  const std::vector<std::string> sides = absl::StrSplit(lowered, ':');
  const absl::StatusOr<std::string> white = ParseFileLetters(sides.front());
  const absl::StatusOr<std::string> black = ParseFileLetters(sides.back());
  if (sides.size() > 2 || !white.ok() || !black.ok() || (white->empty() && black->empty())) {
    return absl::InvalidArgumentError(
        given + ": write same, different, files such as bd, or White's and Black's such as ac:bc");
  }
  PawnFiles files{.kind = PawnFiles::Kind::kListed, .listed = {{*white, *black}}};
  if (sides.size() == 1) files.facing = *white;
  if (HasRepeat(files.facing)) {
    return absl::InvalidArgumentError(
        absl::StrCat(given, " names a file twice; for doubled pawns write ", *white, ":", *black));
  }
  return files;
}

std::string PawnFilesText(const PawnFiles& files) {
  if (files.kind == PawnFiles::Kind::kAny) return "";
  if (files.kind == PawnFiles::Kind::kSame) return "same";
  if (files.kind == PawnFiles::Kind::kDifferent) return "different";
  const std::string& white = files.listed[Color::kWhite];
  const std::string& black = files.listed[Color::kBlack];
  return white == black && white == files.facing ? white : absl::StrCat(white, ":", black);
}

absl::StatusOr<Piece> ParseMan(std::string_view text) {
  const std::string lowered = Lowered(text);
  if (lowered.size() == 2 && (lowered[0] == 'w' || lowered[0] == 'b')) {
    // Composers write S for the knight.
    const std::optional<Role> role =
        lowered[1] == 's' ? Role::kKnight : RoleFromLetter(absl::AsciiStrToUpper(lowered)[1]);
    if (role) return Piece{lowered[0] == 'w' ? Color::kWhite : Color::kBlack, *role};
  }
  return absl::InvalidArgumentError(Quoted(text) + ": write w or b, and one of KQRBNP");
}

absl::StatusOr<Fix> ParseFix(std::string_view text) {
  const std::string given = Quoted(text);
  const std::vector<std::string> sides = absl::StrSplit(std::string(text), '=');
  const absl::StatusOr<Piece> piece = ParseMan(sides.front());
  if (sides.size() != 2 || !piece.ok()) {
    return absl::InvalidArgumentError(
        given + ": write w or b, one of KQRBNP, = and the squares, as in wK=g1 or bP=c7,c6");
  }
  Fix fix{.piece = *piece, .squares = {}};
  const std::vector<std::string> regions = absl::StrSplit(sides.back(), ',');
  for (const std::string& region : regions) {
    const std::optional<Bitboard> squares = ParseRegion(region);
    if (!squares) {
      return absl::InvalidArgumentError(
          absl::StrCat(given, ": ", Quoted(region),
                       " is no square (c7), file (c), rank (7) or rectangle (a1-d4), nor light, "
                       "dark, corner or edge"));
    }
    fix.squares |= *squares;
  }
  return fix;
}

std::string ManText(Piece man) {
  return {man.color == Color::kWhite ? 'w' : 'b', RoleLetter(man.role)};
}

std::string FixText(const Fix& fix) { return ManText(fix.piece) + "=" + RegionText(fix.squares); }

}  // namespace miner
