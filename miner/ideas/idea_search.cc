#include "miner/ideas/idea_search.h"

#include <algorithm>
#include <memory>

#include "chess/play/legal_moves.h"
#include "heuristics/lines/solution_finder.h"
#include "miner/ideas/circuits.h"
#include "miner/ideas/finales.h"
#include "miner/ideas/sieve.h"
#include "miner/ideas/theme_play.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr std::size_t kMostPositionsTested = 400'000;
constexpr std::size_t kLongestEchoBranch = 7;  // As IdeaDistances counts.

// Most mates that tiles find have a dual. An echo needs two without, so they are judged at once.
class BranchJudge {
 public:
  explicit BranchJudge(const PlayGraph& graph) : finder_(graph.oracle(), graph.options().goal) {}

  absl::StatusOr<bool> IsSound(const Position& fork, std::span<const Move> branch) {
    const Position asked = fork.After(branch.front());
    return known_.Recall(asked, [&]() -> absl::StatusOr<bool> {
      MINER_ASSIGN_OR_RETURN(const MainLine line,
                             finder_.Confirm(asked, branch.subspan(1), kBudgetOfBranch));
      return branch.size() == 1 || !line.moves.empty();
    });
  }

 private:
  static constexpr WorkBudget kBudgetOfBranch{.positions = 400};

  SolutionFinder finder_;
  PositionMemory<bool> known_;
};

absl::StatusOr<IdeaLines> EchoesFrom(const PlayGraph& graph, const IdeaDistances& to_finales,
                                     BranchJudge& judge, const Position& fork) {
  IdeaLines branches;
  for (const Move& reply : graph.MovesFrom(fork)) {
    std::optional<std::vector<Move>> branch = to_finales.LineFrom(fork.After(reply));
    if (!branch) continue;
    branch->insert(branch->begin(), reply);
    for (const std::vector<Move>& other : branches) {
      if (!IsEcho(fork.AfterLine(other), fork.AfterLine(*branch))) continue;
      MINER_ASSIGN_OR_RETURN(const bool first_holds, judge.IsSound(fork, other));
      MINER_ASSIGN_OR_RETURN(const bool both_hold,
                             first_holds ? judge.IsSound(fork, *branch) : false);
      if (both_hold) return IdeaLines{other, *branch};
    }
    branches.push_back(*std::move(branch));
  }
  return IdeaLines();
}

IdeaLines SwitchbackFrom(const PlayGraph& graph, const Position& position) {
  for (const Move& move : graph.MovesFrom(position)) {
    if (move.role == Role::kPawn) break;
    const Position asked = position.After(move);
    for (const Move& reply : graph.MovesFrom(asked)) {
      for (const Move& back : graph.MovesFrom(asked.After(reply))) {
        if (back.from == move.to && back.to == move.from) return {{move, reply, back}};
      }
    }
  }
  return {};
}

absl::StatusOr<IdeaLines> AvoidingStalemateFrom(const PlayGraph& graph, const Position& position) {
  for (const Move& move : graph.MovesFrom(position)) {
    MINER_ASSIGN_OR_RETURN(const auto tries, FindTries(graph.oracle(), Goal::kWin, position, move));
    if (!StalemateAside(Goal::kWin, position, move, tries).aside.empty()) return IdeaLines{{move}};
  }
  return IdeaLines();
}

// The placements in which the Black king has at most one square to step to.
Tile WithCrampedKing(const Board& men, const Tile& among) {
  const Tile safe = LegalKings(men, Color::kWhite);
  Tile cramped{};
  for (const Square white : among.WhiteKings()) {
    for (const Square black : among.BlackKings(white)) {
      if (!(KingAttacks(black) & safe.BlackKings(white)).Several())
        cramped.Add(white, Bitboard::Of(black));
    }
  }
  return cramped;
}

IdeaDistances::Ends AtZugzwangs(const PlayGraph& graph) {
  return [&graph](std::uint32_t node, Color to_move, const Idea& /*seen*/) -> absl::StatusOr<Tile> {
    if (to_move == Color::kWhite) return Tile{};
    const auto fails = [&graph](Outcome outcome) {
      return !Achieves(graph.options().goal, outcome, graph.oracle().rules());
    };
    MINER_ASSIGN_OR_RETURN(const TileAnswer with_move,
                           AskOfTile(graph.oracle(), graph.men(node), Color::kWhite, fails));
    return with_move.sure & graph.Reached(node, to_move);
  };
}

}  // namespace

absl::StatusOr<IdeaSearch> IdeaSearch::Of(const PlayGraph& graph, const Idea& idea,
                                          const IdeaDistances::Ends& ends, Sequel sequel) {
  MINER_ASSIGN_OR_RETURN(IdeaDistances distances, IdeaDistances::Follow(graph, idea, ends));
  return IdeaSearch(std::move(distances), std::move(sequel));
}

absl::StatusOr<IdeaSearch> IdeaSearch::ByOnlyMoves() const {
  MINER_ASSIGN_OR_RETURN(IdeaDistances distances, distances_.ByOnlyMoves());
  return IdeaSearch(std::move(distances), sequel_);
}

absl::StatusOr<IdeaSearch> IdeaSearch::BySequel(const PlayGraph& graph, const Idea& idea,
                                                Color to_move,
                                                const std::function<Tile(std::uint32_t)>& likely,
                                                const Sequel& sequel) {
  const std::size_t most = 2 + kMostPositionsTested / (1 + graph.Nodes(to_move).size());
  const auto has_sequel = [&sequel](const Position& position) -> absl::StatusOr<bool> {
    MINER_ASSIGN_OR_RETURN(const IdeaLines lines, OrIfOutOfReach(sequel(position)));
    return !lines.empty();
  };
  const auto ends = [&](std::uint32_t node, Color turn,
                        const Idea& /*seen*/) -> absl::StatusOr<Tile> {
    if (turn != to_move) return Tile{};
    return Sieve(graph.men(node), likely(node), to_move, has_sequel, most);
  };
  return Of(graph, idea, ends, sequel);
}

absl::StatusOr<IdeaSearch> IdeaSearch::ForIdea(const PlayGraph& graph, const Idea& idea) {
  if (!idea.finale) return Of(graph, idea, nullptr);
  std::shared_ptr<const Circuits> circuits;
  Sequel round;
  if (idea.finale->kind == Ending::Kind::kPositionalDraw) {
    MINER_ASSIGN_OR_RETURN(Circuits found, Circuits::Find(graph));
    circuits = std::make_shared<const Circuits>(std::move(found));
    round = [circuits](const Position& position) {
      const std::vector<Move> line = circuits->RoundFrom(position);
      return line.empty() ? IdeaLines() : IdeaLines{line};
    };
  }
  const auto ends = [&](std::uint32_t node, Color to_move, const Idea& seen) {
    return KingsShowing(graph.oracle(), seen.finale.value(), graph.men(node), to_move,
                        circuits ? circuits->At(node, to_move) : graph.Reached(node, to_move));
  };
  return Of(graph, idea, ends, round);
}

absl::StatusOr<IdeaSearch> IdeaSearch::ForEcho(const PlayGraph& graph, const Idea& idea) {
  // The forks are found in one orientation, so squares and men must not matter on the way there.
  FinalePattern anywhere{.kind = idea.finale.value().kind, .picture = idea.finale.value().picture};
  MINER_ASSIGN_OR_RETURN(IdeaSearch single, ForIdea(graph, {.finale = std::move(anywhere)}));
  const auto to_finales = std::make_shared<const IdeaDistances>(std::move(single.distances_));
  const auto judge = std::make_shared<BranchJudge>(graph);
  const auto forks = [&](std::uint32_t node) {
    Tile near{};
    to_finales->ForEachDistance({graph.Reached(node, Color::kBlack), graph.men(node)},
                                Color::kBlack, [&near](std::size_t distance, const Tile& kings) {
                                  if (distance > 0 && distance <= kLongestEchoBranch) near |= kings;
                                });
    return near;
  };
  return BySequel(graph, {.line = idea.line}, Color::kBlack, forks,
                  [&graph, to_finales, judge](const Position& fork) {
                    return EchoesFrom(graph, *to_finales, *judge, fork);
                  });
}

absl::StatusOr<IdeaSearch> IdeaSearch::ForTheme(const PlayGraph& graph, Theme theme) {
  const auto open = [&graph](std::uint32_t node) { return graph.Open(node, Color::kWhite); };
  switch (theme) {
    case Theme::kZugzwang:
    case Theme::kThematicTry:
      return Of(graph, {}, AtZugzwangs(graph));
    case Theme::kUnderPromotion:
      return ForIdea(graph,
                     {.line = {{.follows_gap = true,
                                .promotions = {Role::kRook, Role::kBishop, Role::kKnight}}}});
    case Theme::kSacrifice:
      return ForIdea(graph, {.line = {{.follows_gap = true, .sacrifices = true}}});
    case Theme::kSwitchback:
      return BySequel(graph, {}, Color::kWhite, open, [&graph](const Position& position) {
        return SwitchbackFrom(graph, position);
      });
    case Theme::kStalemate:
      if (graph.options().goal == Goal::kDraw)
        return ForIdea(graph, {.finale = FinalePattern{Ending::Kind::kStalemate}});
      return BySequel(
          graph, {}, Color::kWhite,
          [&](std::uint32_t node) { return WithCrampedKing(graph.men(node), open(node)); },
          [&graph](const Position& position) { return AvoidingStalemateFrom(graph, position); });
    case Theme::kEcho:
      return ForEcho(graph, {.finale = FinalePattern{graph.options().goal == Goal::kWin
                                                         ? Ending::Kind::kMate
                                                         : Ending::Kind::kStalemate}});
    case Theme::kSelfBlock: {
      FinalePattern mate{Ending::Kind::kMate};
      mate.picture.Add(MatePicture::Trait::kSelfBlock);
      return ForIdea(graph, {.finale = mate});
    }
    case Theme::kForeplan:
    case Theme::kLogicalTry:
    case Theme::kSystematicMovement:
    case Theme::kNovotny:
    case Theme::kIndian:
      break;
  }
  const auto likely = [&](std::uint32_t node) {
    return HasMenFor(theme, graph.men(node)) ? open(node) : Tile{};
  };
  return BySequel(graph, {}, Color::kWhite, likely, [&graph, theme](const Position& position) {
    return PlayShowing(graph, theme, position);
  });
}

absl::StatusOr<IdeaLines> IdeaSearch::LinesFrom(const Position& start) const {
  const std::optional<std::vector<Move>> lead = distances_.LineFrom(start);
  if (!lead) return IdeaLines();
  if (!sequel_) return IdeaLines{*lead};
  MINER_ASSIGN_OR_RETURN(IdeaLines lines, OrIfOutOfReach(sequel_(start.AfterLine(*lead))));
  for (std::vector<Move>& line : lines) line.insert(line.begin(), lead->begin(), lead->end());
  return lines;
}

}  // namespace miner
