#include "miner/family/family.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"
#include "chess/play/symmetry.h"
#include "miner/family/family_options.h"
#include "platform/status.h"

namespace miner {
namespace {

ByColor<Bitboard> PawnsOf(const Board& board) {
  return {
      {board.Of(Piece{Color::kWhite, Role::kPawn}), board.Of(Piece{Color::kBlack, Role::kPawn})}};
}

std::string FileLetters(Bitboard pawns) {
  std::string letters;
  for (const Square square : pawns) letters += static_cast<char>('a' + square.file());
  std::sort(letters.begin(), letters.end());
  return letters;
}

bool PawnsFace(const ByColor<Bitboard>& pawns, int file) {
  const Bitboard white = pawns[Color::kWhite] & Bitboard::File(file);
  return white.Any() && (pawns[Color::kBlack] & SquaresAhead(Color::kWhite, white.First())).Any();
}

bool EachPawnFacesOne(const ByColor<Bitboard>& pawns) {
  int facing = 0;
  for (int file = 0; file < 8; ++file) facing += PawnsFace(pawns, file) ? 1 : 0;
  return facing == pawns[Color::kWhite].Count() && facing == pawns[Color::kBlack].Count();
}

bool AllowsFiles(const PawnFiles& files, const ByColor<Bitboard>& pawns) {
  for (const char letter : files.facing) {
    if (!PawnsFace(pawns, letter - 'a')) return false;
  }
  switch (files.kind) {
    case PawnFiles::Kind::kAny:
      return true;
    case PawnFiles::Kind::kSame:
      return EachPawnFacesOne(pawns);
    case PawnFiles::Kind::kDifferent:
      return (FilesOf(pawns[Color::kWhite]) & FilesOf(pawns[Color::kBlack])) == 0;
    case PawnFiles::Kind::kListed:
      return FileLetters(pawns[Color::kWhite]) == files.listed[Color::kWhite] &&
             FileLetters(pawns[Color::kBlack]) == files.listed[Color::kBlack];
  }
  return false;
}

bool HasPassedPawn(const ByColor<Bitboard>& pawns) {
  for (const Color color : kColors) {
    for (const Square pawn : pawns[color]) {
      Bitboard span;
      for (const int files : {-1, 0, 1}) {
        if (const auto beside = pawn.Offset(files, 0)) span |= SquaresAhead(color, *beside);
      }
      if ((span & pawns[Opposite(color)]).Empty()) return true;
    }
  }
  return false;
}

bool HasBlockedPawn(const ByColor<Bitboard>& pawns) {
  return (Bitboard(pawns[Color::kWhite].bits() << 8) & pawns[Color::kBlack]).Any();
}

// Whether each fix of `piece` can be given a man of its own among `men`.
bool MeetsFixes(std::span<const Fix> fixes, Piece piece, Bitboard men) {
  while (!fixes.empty() && fixes.front().piece != piece) fixes = fixes.subspan(1);
  if (fixes.empty()) return true;
  for (const Square square : men& fixes.front().squares) {
    if (MeetsFixes(fixes.subspan(1), piece, men.Without(square))) return true;
  }
  return false;
}

bool AllowsBishops(Bishops wanted, const Board& men) {
  if (wanted == Bishops::kAny) return true;
  const auto fits = [wanted](Bitboard pair) {
    const bool opposite = pair.First().IsLight() != pair.Last().IsLight();
    return !pair.Several() || opposite == (wanted == Bishops::kOpposite);
  };
  const Bitboard all = men.Of(Role::kBishop);
  if (all.Count() == 2) return fits(all);
  return std::all_of(kColors.begin(), kColors.end(), [&](Color color) {
    const Bitboard own = all & men.Of(color);
    return own.Empty() || fits(own);
  });
}

std::string MenText(int count, Piece piece) {
  return absl::StrCat(count == 0 ? "no" : absl::StrCat(count), " ", ColorName(piece.color), " ",
                      RoleName(piece.role), count > 1 ? "s" : "");
}

absl::Status CheckFixes(const Family& family) {
  for (const Fix& fix : family.fixes) {
    const std::string option = "⟨fix⟩ " + FixText(fix);
    const int men = family.material.Count(fix.piece);
    const auto binds_same_kind = [&fix](const Fix& other) { return other.piece == fix.piece; };
    if (std::count_if(family.fixes.begin(), family.fixes.end(), binds_same_kind) > men) {
      return absl::InvalidArgumentError(absl::StrCat(
          option, ": ", family.material.Name(), " has ", MenText(men, fix.piece),
          men == 0 ? "" : ", and each ⟨fix⟩ binds one man; for a choice of squares write c7,c6"));
    }
    if (fix.piece.role != Role::kPawn) continue;
    if ((fix.squares & ~Bitboard::BackRanks()).Empty()) {
      return absl::InvalidArgumentError(option + ": no pawn can stand on the first or last rank");
    }
    const std::string& listed = family.pawn_files.listed[fix.piece.color];
    if (!listed.empty() && listed.find_first_of(FileLetters(fix.squares)) == std::string::npos) {
      return absl::InvalidArgumentError(
          absl::StrCat(option, " contradicts ⟨pawns_files⟩ ", PawnFilesText(family.pawn_files)));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckPawnFiles(const Family& family) {
  const PawnFiles& files = family.pawn_files;
  const auto pawns = [&family](Color color) {
    return family.material.Count(Piece{color, Role::kPawn});
  };
  const auto fault = [&](const std::string& what) {
    return absl::InvalidArgumentError(absl::StrCat("⟨pawns_files⟩ ", PawnFilesText(files), ": ",
                                                   family.material.Name(), " has ", what));
  };
  if (files.kind == PawnFiles::Kind::kAny) return absl::OkStatus();
  if (!family.material.HasPawns()) return fault("no pawns");
  const bool in_pairs = files.kind == PawnFiles::Kind::kSame ||
                        (!files.facing.empty() && files.facing == files.listed[Color::kWhite] &&
                         files.facing == files.listed[Color::kBlack]);
  if (in_pairs && pawns(Color::kWhite) != pawns(Color::kBlack)) {
    return fault(
        "unequal numbers of pawns, so they cannot all face each other; give White's files and "
        "then Black's, in the form ac:bc");
  }
  for (const Color color : kColors) {
    if (files.kind == PawnFiles::Kind::kListed &&
        static_cast<int>(files.listed[color].size()) != pawns(color)) {
      return fault(MenText(pawns(color), {color, Role::kPawn}) + "; name one file for each");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckFacing(const Family& family) {
  const PawnFiles& files = family.pawn_files;
  for (const Color color : kColors) {
    const std::string& listed = files.listed[color];
    const bool possible =
        files.kind == PawnFiles::Kind::kListed
            ? std::includes(listed.begin(), listed.end(), files.facing.begin(), files.facing.end())
            : files.kind != PawnFiles::Kind::kDifferent &&
                  static_cast<int>(files.facing.size()) <=
                      family.material.Count(Piece{color, Role::kPawn});
    if (!files.facing.empty() && !possible) {
      return absl::InvalidArgumentError(
          absl::StrCat("⟨facing⟩ ", files.facing, ": the material and ⟨pawns_files⟩ do not give ",
                       ColorName(color), " a pawn on each of these files"));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckBishops(const Family& family) {
  const auto count = [&family](Color color) {
    return family.material.Count(Piece{color, Role::kBishop});
  };
  if (family.bishops == Bishops::kAny ||
      (family.material.Count(Role::kBishop) >= 2 &&
       std::max(count(Color::kWhite), count(Color::kBlack)) <= 2)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("⟨bishops⟩ needs a side with just two bishops, or one on each side, unlike ",
                   family.material.Name()));
}

}  // namespace

Family FamilyLike(const Position& position) {
  Family family{.material = Material::Of(position.board())};
  if (!family.material.HasPawns()) return family;
  const ByColor<Bitboard> pawns = PawnsOf(position.board());
  family.pawn_files.kind = PawnFiles::Kind::kListed;
  for (const Color color : kColors) family.pawn_files.listed[color] = FileLetters(pawns[color]);
  for (int file = 0; file < 8; ++file) {
    if (PawnsFace(pawns, file)) family.pawn_files.facing += static_cast<char>('a' + file);
  }
  return family;
}

Family WithPawnsFixed(Family family, const Board& board) {
  for (const Square pawn : board.Of(Role::kPawn))
    family.fixes.push_back({board.At(pawn).value(), Bitboard::Of(pawn)});
  return family;
}

absl::Status CheckFamily(const Family& family) {
  MINER_RETURN_IF_ERROR(CheckPawnFiles(family));
  MINER_RETURN_IF_ERROR(CheckFacing(family));
  MINER_RETURN_IF_ERROR(CheckFixes(family));
  return CheckBishops(family);
}

Bitboard KingSquares(const Family& family, Color color) {
  for (const Fix& fix : family.fixes) {
    if (fix.piece == Piece{color, Role::kKing}) return fix.squares;
  }
  return Bitboard::All();
}

bool AllowsPawns(const Family& family, const ByColor<Bitboard>& pawns) {
  return AllowsFiles(family.pawn_files, pawns) &&
         !(family.no_passed_pawns && HasPassedPawn(pawns)) &&
         !(family.no_blocked_pawns && HasBlockedPawn(pawns)) &&
         std::all_of(kColors.begin(), kColors.end(), [&](Color color) {
           return MeetsFixes(family.fixes, {color, Role::kPawn}, pawns[color]);
         });
}

bool AllowsPieces(const Family& family, const Board& men) {
  return AllowsBishops(family.bishops, men) &&
         std::all_of(family.fixes.begin(), family.fixes.end(), [&](const Fix& fix) {
           return fix.piece.role == Role::kKing || fix.piece.role == Role::kPawn ||
                  MeetsFixes(family.fixes, fix.piece, men.Of(fix.piece));
         });
}

bool AllowsMen(const Family& family, const Board& men) {
  return AllowsPieces(family, men) && AllowsPawns(family, PawnsOf(men));
}

bool Contains(const Family& family, const Position& position) {
  const Board& board = position.board();
  return position.turn() == family.to_move && Material::Of(board) == family.material &&
         position.castling_rooks().Empty() && !position.en_passant() &&
         KingSquares(family, Color::kWhite).Has(board.King(Color::kWhite)) &&
         KingSquares(family, Color::kBlack).Has(board.King(Color::kBlack)) &&
         !(family.no_check && position.InCheck()) && AllowsMen(family, board);
}

std::vector<Position> ImagesIn(const Family& family, const Position& position) {
  std::vector<Position> images;
  for (const Symmetry symmetry : SymmetriesOf(position)) {
    const Position image = symmetry(position);
    if (Contains(family, image) && std::find(images.begin(), images.end(), image) == images.end()) {
      images.push_back(image);
    }
  }
  return images;
}

}  // namespace miner
