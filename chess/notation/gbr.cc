#include "chess/notation/gbr.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "chess/notation/spelling.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

using MenCounts = ByColor<ByRole<int>>;

absl::Status NoMaterial(std::string_view text, const std::string& reason) {
  return absl::InvalidArgumentError(absl::StrCat(Quoted(text), " is not a material: ", reason));
}

absl::StatusOr<MenCounts> CountGbrDigits(std::string_view text, std::string code) {
  if (code.size() == 4) code += ".00";
  if (code.size() != 7 || code[4] != '.' ||
      std::count_if(code.begin(), code.end(), absl::ascii_isdigit) != 6) {
    return NoMaterial(text, "a GBR code has four digits, a dot and two more, like 0002.01");
  }
  MenCounts counts;
  for (std::size_t i = 0; i < kPieceRoles.size(); ++i) {
    const int digit = code[i] - '0';
    if (digit == 9) return NoMaterial(text, "a 9 does not say how many; use letters, like KNNNvK");
    counts[Color::kWhite][kPieceRoles[i]] = digit % 3;
    counts[Color::kBlack][kPieceRoles[i]] = digit / 3;
  }
  counts[Color::kWhite][Role::kPawn] = code[5] - '0';
  counts[Color::kBlack][Role::kPawn] = code[6] - '0';
  return counts;
}

absl::StatusOr<MenCounts> CountLetters(std::string_view text, const std::string& name) {
  const std::string letters = absl::StrReplaceAll(name, {{"VSK", "K"}, {"VK", "K"}, {"-K", "K"}});
  if (!letters.starts_with('K') || std::count(letters.begin(), letters.end(), 'K') != 2) {
    return NoMaterial(text, "give White's men and then Black's, each king first, like KRPvKR");
  }
  const bool german = AreGermanLetters(letters);
  MenCounts counts;
  Color color = Color::kWhite;
  for (const char letter : letters.substr(1)) {
    const std::optional<Role> role =
        german && letter == 'B' ? Role::kPawn : RoleFromAnyLetter(letter);
    if (!role) return NoMaterial(text, "the men are K, Q, R, B, N and P");
    if (role == Role::kKing) {
      color = Color::kBlack;
    } else {
      ++counts[color][*role];
    }
  }
  return counts;
}

}  // namespace

std::string_view BareGbrCode(std::string_view name) {
  name = Trimmed(Trimmed(name, "()[]"), "+=-");
  const auto are_kings = [](std::string_view squares) {
    const std::string lower = absl::AsciiStrToLower(ToAbsl(squares));
    return Square::Parse(lower.substr(0, 2)) && Square::Parse(lower.substr(2));
  };
  if (name.size() < 8) return name;
  if (are_kings(name.substr(name.size() - 4))) return name.substr(0, name.size() - 4);
  return are_kings(name.substr(0, 4)) ? Trimmed(name.substr(4), "+=") : name;
}

absl::StatusOr<Material> ParseMaterial(std::string_view text) {
  const std::string name =
      absl::AsciiStrToUpper(absl::StrReplaceAll(PlainNotation(text), {{" ", ""}, {"\t", ""}}));
  const std::string code(BareGbrCode(name));
  const bool is_code = !code.empty() && absl::ascii_isdigit(code[0]);
  const absl::StatusOr<MenCounts> counts =
      is_code ? CountGbrDigits(text, code) : CountLetters(text, name);
  if (!counts.ok()) return counts.status();
  Material material;
  for (const Color color : kColors) {
    if ((*counts)[color][Role::kPawn] > 8) return NoMaterial(text, "a side has at most 8 pawns");
    for (const Role role : kRoles) {
      for (int i = 0; i < (*counts)[color][role]; ++i) {
        if (material.Count(color) == 16) return NoMaterial(text, "a side has at most 16 men");
        material = material.With({color, role});
      }
    }
  }
  return material;
}

std::string ToGbr(const Material& material) {
  std::string code;
  for (const Role role : kPieceRoles) {
    const int white = material.Count(Piece{Color::kWhite, role});
    const int black = material.Count(Piece{Color::kBlack, role});
    absl::StrAppend(&code, white > 2 || black > 2 ? 9 : white + 3 * black);
  }
  return absl::StrCat(code, ".", material.Count(Piece{Color::kWhite, Role::kPawn}),
                      material.Count(Piece{Color::kBlack, Role::kPawn}));
}

std::string ToGbrWithKings(const Board& board) {
  return absl::StrCat(ToGbr(Material::Of(board)), board.King(Color::kWhite).Name(),
                      board.King(Color::kBlack).Name());
}

}  // namespace miner
