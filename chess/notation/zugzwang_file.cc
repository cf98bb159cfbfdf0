#include "chess/notation/zugzwang_file.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "chess/notation/piece_list.h"
#include "chess/play/symmetry.h"

namespace miner {
namespace {

constexpr std::array kRolesInOrder = {Role::kPawn, Role::kKing,   Role::kQueen,
                                      Role::kRook, Role::kBishop, Role::kKnight};

// Each side's men, weaker ones later.
std::vector<Role> RolesOf(const Material& material, Color color) {
  std::vector<Role> roles;
  for (const Role role : kRoles) {
    roles.insert(roles.end(), static_cast<std::size_t>(material.Count(Piece{color, role})), role);
  }
  return roles;
}

std::optional<int> DepthIn(const std::vector<std::string>& words, std::size_t index) {
  int depth = 0;
  if (index >= words.size() || !absl::SimpleAtoi(words[index], &depth)) return std::nullopt;
  constexpr int kDeepest = 10'000;
  return depth >= 0 && depth <= kDeepest ? std::optional(depth) : std::nullopt;
}

}  // namespace

Zugzwang Zugzwang::ColorsReversed() const {
  return {Position::FromBoard(SwapColors(position.board()), Color::kWhite).value(),
          full_point,
          metric,
          {{depth[Color::kBlack], depth[Color::kWhite]}}};
}

std::string Zugzwang::Description() const {
  const std::optional<int> black = depth[Color::kBlack];
  const std::optional<int> white = depth[Color::kWhite];
  const std::string otherwise = white ? absl::StrCat(*white) : "loss";
  return absl::StrCat(black ? absl::StrCat(metric, " ", *black) : "Win", " with BTM, ",
                      full_point ? otherwise : "draw", " WTM");
}

SquareOrder OrderOfMen(const Board& board) {
  SquareOrder order;
  for (const Role role : kRolesInOrder) {
    for (const Color color : kColors) {
      for (const Square square : Symmetry::MirrorRanks()(board.Of(Piece{color, role})))
        order.push_back(static_cast<std::uint8_t>(square.index()));
    }
  }
  return order;
}

std::vector<Piece> MenInOrder(const Material& material) {
  std::vector<Piece> men;
  for (const Role role : kRolesInOrder) {
    for (const Color color : kColors) {
      const Piece piece{color, role};
      men.insert(men.end(), static_cast<std::size_t>(material.Count(piece)), piece);
    }
  }
  return men;
}

Position ZugzwangOrientation(const Position& position) {
  // Without pawns the king must reach the triangle a8-a5-d5. Of two images that both have it on the
  // long diagonal, the earlier has the first other man off that diagonal above it.
  const bool has_pawns = position.board().Of(Role::kPawn).Any();
  const auto rank_of = [&](const Position& image) {
    const Square king = image.board().King(Color::kWhite);
    const bool in_triangle = king.rank() >= 4 && king.file() + king.rank() <= 7;
    return std::pair(!has_pawns && !in_triangle, OrderOfMen(image.board()));
  };
  Position best = position;
  for (const Symmetry symmetry : SymmetriesOf(position)) {
    const Position image = symmetry(position);
    if (rank_of(image) < rank_of(best)) best = image;
  }
  return best;
}

bool MaterialPrecedes(const Material& a, const Material& b) {
  const auto rank_of = [](const Material& material) {
    return std::tuple(material.MenCount(), material.Count(Color::kWhite),
                      RolesOf(material, Color::kWhite), RolesOf(material, Color::kBlack));
  };
  return rank_of(a) < rank_of(b);
}

void SortZugzwangs(std::vector<Zugzwang>& zugzwangs) {
  // There may be a million, so what decides is worked out once for each.
  std::map<Material, std::vector<std::pair<SquareOrder, Zugzwang*>>> by_material;
  for (Zugzwang& zugzwang : zugzwangs) {
    const Board& board = zugzwang.position.board();
    by_material[Material::Of(board)].emplace_back(OrderOfMen(board), &zugzwang);
  }
  std::vector<Material> materials;
  for (const auto& [material, own] : by_material) materials.push_back(material);
  std::sort(materials.begin(), materials.end(), MaterialPrecedes);
  std::vector<Zugzwang> sorted;
  sorted.reserve(zugzwangs.size());
  for (const Material& material : materials) {
    auto& own = by_material[material];
    std::sort(own.begin(), own.end());
    for (const auto& [order, zugzwang] : own) {
      if (sorted.empty() || sorted.back().position != zugzwang->position)
        sorted.push_back(std::move(*zugzwang));
    }
  }
  zugzwangs = std::move(sorted);
}

std::vector<Zugzwang> ZugzwangEntries(const std::vector<Zugzwang>& zugzwangs) {
  std::vector<Zugzwang> entries = zugzwangs;
  for (const Zugzwang& zugzwang : zugzwangs) {
    if (zugzwang.full_point) entries.push_back(zugzwang.ColorsReversed());
  }
  for (Zugzwang& entry : entries) entry.position = ZugzwangOrientation(entry.position);
  SortZugzwangs(entries);
  return entries;
}

Game ToGame(const Zugzwang& zugzwang) {
  Game game(zugzwang.position);
  game.SetTag("Event", zugzwang.Description());
  for (const Color color : kColors) {
    game.SetTag(ColorName(color), ToPieceList(zugzwang.position.board(), color));
  }
  game.SetTag("Result", zugzwang.full_point ? "0-1" : "1/2-1/2");
  game.AddMove(Game::kRoot, Move::Pass());
  return game;
}

std::optional<Zugzwang> AsZugzwang(const Game& game) {
  if (game.NodeCount() != 2 || !game.move(Game::NodeAt(1)).IsPass()) return std::nullopt;
  const std::string result = game.TagValue("Result");
  if (game.start().turn() != Color::kWhite || (result != "1/2-1/2" && result != "0-1")) {
    return std::nullopt;
  }
  Zugzwang zugzwang{game.start(), result == "0-1"};
  const std::vector<std::string> words =
      absl::StrSplit(game.TagValue("Event"), absl::ByAnyChar(" ,"), absl::SkipEmpty());
  if (words.empty() || !words[0].starts_with("DT")) return zugzwang;
  zugzwang.metric = words[0];
  zugzwang.depth[Color::kBlack] = DepthIn(words, 1);
  if (zugzwang.full_point) zugzwang.depth[Color::kWhite] = DepthIn(words, 4);
  return zugzwang;
}

}  // namespace miner
