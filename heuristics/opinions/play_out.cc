#include "heuristics/opinions/play_out.h"

#include <algorithm>
#include <bit>

#include "chess/play/legal_moves.h"
#include "heuristics/moves/meeting.h"
#include "platform/status.h"

namespace miner {
namespace {

// In plies.
constexpr std::size_t kLongestPlayOut = 120;
constexpr std::size_t kLongestPlayOn = 60;
constexpr std::size_t kLongestSteering = 16;
constexpr std::size_t kDecisiveStretch = 6;
constexpr std::size_t kLevelStretch = 10;
constexpr std::size_t kStagnantStretch = 30;

constexpr int kGrowth = 30;
constexpr int kOverwhelmingLead = 4 * kDecisiveLead;
constexpr std::uint64_t kLeastShare = 16;      // Of the first search's nodes, for a later one.
constexpr std::uint64_t kSearchesAllowed = 8;  // In all, as multiples of the first.
constexpr int kEscapes = 4;                    // White's attempts to avoid rejoining the line.
constexpr std::size_t kMostHints = 2;

class PlayOutSearch {
 public:
  PlayOutSearch(Inquiry& inquiry, const Guidance& guidance, const Trial& trial)
      : inquiry_(inquiry),
        guidance_(guidance),
        trial_(trial),
        last_node_(inquiry.nodes() + kSearchesAllowed * trial.nodes),
        positions_({trial.start}) {
    for (const Move& move : trial.first_moves) Push(move);
  }

  absl::StatusOr<PlayedOut> Run() {
    MINER_ASSIGN_OR_RETURN(End end, Explore());
    return std::move(end.played);
  }

 private:
  struct End {
    PlayedOut played;
    bool is_stagnant = false;  // Then no other quiet move on the way is worth trying.
  };

  [[nodiscard]] const Position& Here() const { return positions_.back(); }
  [[nodiscard]] std::size_t Depth() const { return played_.size() - trial_.first_moves.size(); }
  [[nodiscard]] bool IsSpent() const { return inquiry_.nodes() >= last_node_; }
  [[nodiscard]] std::uint64_t Nodes() const {
    return trial_.nodes / std::min<std::uint64_t>(std::bit_ceil(Depth() + 1), kLeastShare);
  }
  [[nodiscard]] bool Suits(const End& end) const {
    return end.played.achieves == (Here().turn() == Color::kWhite);
  }
  [[nodiscard]] End EndHere(bool attacker_wins, bool is_firm) const {
    return {{.achieves = attacker_wins == (trial_.goal == Goal::kWin),
             .is_firm = is_firm,
             .line = played_}};
  }

  // A rival must get clear of the line before its success counts.
  [[nodiscard]] bool MayYetRejoin(bool by_score) const {
    if (trial_.steering == nullptr) return false;
    if (played_.size() < kRejoiningPlies) return true;
    return by_score && trial_.goal == Goal::kWin && trial_.steering->IsInPhase(Here());
  }

  void Push(const Move& move) {
    positions_.push_back(Here().After(move));
    played_.push_back(move);
  }

  absl::StatusOr<End> After(const Move& move) {
    Push(move);
    absl::StatusOr<End> end = Explore();
    positions_.pop_back();
    played_.pop_back();
    if (end.ok() && move.IsZeroing()) end->is_stagnant = false;
    return end;
  }

  absl::Status TestExactly(PlayedOut& played) const {
    MINER_ASSIGN_OR_RETURN(const std::optional<bool> returns,
                           trial_.steering->MustReturn(inquiry_, trial_.goal, played.line));
    if (!returns) played.is_firm = played.is_forced = false;
    if (returns != true) return absl::OkStatus();
    played = {.is_firm = true,
              .line = played.line,
              .rejoined = trial_.steering->Rejoined(played.line).value_or(Rival::Kind::kRoute)};
    return absl::OkStatus();
  }

  absl::StatusOr<std::optional<End>> EndWithoutEngine() {
    PlayedOut played{.is_firm = true, .line = played_};
    if (trial_.steering != nullptr) played.rejoined = trial_.steering->Rejoined(played_);
    if (played.rejoined) return End{played};
    MINER_ASSIGN_OR_RETURN(played.exact_end, inquiry_.ExactResult(Here()));
    if (played.exact_end) {
      played.achieves = Achieves(trial_.goal, *played.exact_end, inquiry_.rules());
      played.is_forced = Depth() == 0;
      if (played.achieves && trial_.steering != nullptr) MINER_RETURN_IF_ERROR(TestExactly(played));
      return End{played};
    }
    if (const auto known = guidance_.examined.find(Here()); known != guidance_.examined.end()) {
      played.achieves = known->second;
      return End{played};
    }
    if (std::count(positions_.begin(), positions_.end(), Here()) < 3) return std::nullopt;
    return EndHere(/*attacker_wins=*/false, /*is_firm=*/true);
  }

  [[nodiscard]] bool IsStagnant() const {
    if (leads_.size() <= kStagnantStretch) return false;
    const auto last = std::span(played_).last(kStagnantStretch);
    return std::none_of(last.begin(), last.end(),
                        [](const Move& move) { return move.IsZeroing(); }) &&
           leads_.back() < leads_[leads_.size() - 1 - kStagnantStretch] + kGrowth;
  }

  // Engines take a fortress for a win, but in a fortress the score does not grow.
  [[nodiscard]] bool IsDecided() const {
    if (leads_.back() == kMateLead) return true;
    if (leads_.size() < kDecisiveStretch) return false;
    const auto last = std::span(leads_).last(kDecisiveStretch);
    if (*std::min_element(last.begin(), last.end()) < kDecisiveLead) return false;
    const int latest = std::min(last.rbegin()[0], last.rbegin()[1]);
    return latest >= kOverwhelmingLead || latest >= std::max(last[0], last[1]) + kGrowth;
  }

  [[nodiscard]] bool IsLevel() const {
    if (leads_.back() == -kMateLead) return true;
    if (leads_.size() < kLevelStretch) return false;
    const auto last = std::span(leads_).last(kLevelStretch);
    return *std::max_element(last.begin(), last.end()) <= kLevelLead;
  }

  [[nodiscard]] std::optional<End> EndByScore() const {
    const int lead = leads_.back();
    if (Depth() == 0 && (lead <= kLevelLead || lead >= kWinningLead)) {
      End end = EndHere(lead > kDividingLead, /*is_firm=*/true);
      if (trial_.presumed == end.played.achieves) return end;
    }
    if (const bool is_won = IsDecided(); is_won || IsLevel()) {
      End end = EndHere(is_won, /*is_firm=*/true);
      if (!end.played.achieves || !MayYetRejoin(/*by_score=*/true)) return end;
    }
    if (!IsStagnant()) return std::nullopt;
    return End{EndHere(/*attacker_wins=*/false, /*is_firm=*/false).played, /*is_stagnant=*/true};
  }

  absl::StatusOr<std::optional<Move>> SteeringReply() {
    if (trial_.steering == nullptr || Here().turn() == Color::kWhite ||
        played_.size() > kLongestSteering || IsSpent()) {
      return std::nullopt;
    }
    return trial_.steering->Reply(inquiry_, played_, trial_.nodes / kLeastShare);
  }

  [[nodiscard]] std::optional<Move> NextMoveOf(std::span<const Move> plan) const {
    for (const Move& planned : plan) {
      const auto is_like = [&](const Move& move) {
        return move.role == planned.role && move.to == planned.to &&
               move.promotion == planned.promotion;
      };
      if (std::any_of(played_.begin(), played_.end(), is_like)) continue;
      const MoveList moves = LegalMovesTo(Here(), Bitboard::Of(planned.to));
      const auto* const move = std::find_if(moves.begin(), moves.end(), is_like);
      return move == moves.end() ? std::nullopt : std::optional(*move);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Move> Hints() const {
    std::vector<Move> hints;
    if (const auto given = guidance_.hints.find(Here()); given != guidance_.hints.end()) {
      hints = given->second;
    } else if (Here().turn() == Color::kWhite && (Depth() == 0 || hinted_[Color::kWhite] > 0)) {
      for (const std::vector<Move>& plan : trial_.plans) {
        const std::optional<Move> move = NextMoveOf(plan);
        if (move && std::find(hints.begin(), hints.end(), *move) == hints.end())
          hints.push_back(*move);
      }
    }
    hints.resize(std::min(hints.size(), kMostHints));
    return hints;
  }

  // The end of the first that works. Within a hinted line that of the last will do, since the
  // engine's own move, in which it sees no hope, is for where the hints began.
  absl::StatusOr<std::optional<End>> TryHints(int lead) {
    int& hinted = hinted_[Here().turn()];
    std::optional<End> end;
    for (const Move& hint : Hints()) {
      if (IsSpent() || (end && Suits(*end))) break;
      NoteLead(lead);
      ++hinted;
      MINER_ASSIGN_OR_RETURN(end, After(hint));
      --hinted;
    }
    return end && (Suits(*end) || hinted > 0) ? end : std::nullopt;
  }

  void NoteLead(int lead) {
    leads_.resize(Depth());
    leads_.push_back(lead);
  }

  absl::StatusOr<End> Explore() {
    MINER_ASSIGN_OR_RETURN(std::optional<End> known, EndWithoutEngine());
    if (known &&
        (known->played.exact_end || !known->played.achieves || !MayYetRejoin(/*by_score=*/false)))
      return *known;
    leads_.resize(Depth(), leads_.empty() ? 0 : leads_.back());
    MINER_ASSIGN_OR_RETURN(const std::optional<Move> reply, SteeringReply());
    if (reply) {
      MINER_ASSIGN_OR_RETURN(End end, After(*reply));
      if (end.played.rejoined || (Suits(end) && !known)) return end;
    }
    if (!known) return AskAndPlay();
    if (Here().turn() == Color::kBlack || IsFinale(Here())) return *known;
    MINER_ASSIGN_OR_RETURN(End end, AskAndPlay());
    return end.played.rejoined ? end : *known;
  }

  absl::StatusOr<End> AskAndPlay() {
    MINER_ASSIGN_OR_RETURN(const Analysis best, inquiry_.Ask({trial_.start, played_, {}, Nodes()}));
    const int lead = AttackersLead(trial_.goal, Here().turn(), best);
    std::optional<End> end;
    if (!SeemsGood(trial_.goal, Here().turn(), best) && !best.score.IsMate()) {
      MINER_ASSIGN_OR_RETURN(end, TryHints(lead));
    }
    NoteLead(lead);
    if (!end) end = EndByScore();
    if (!end && (IsSpent() || Depth() >= kLongestPlayOut)) {
      end = EndHere(lead > kDividingLead, /*is_firm=*/false);
    }
    if (!end) {
      MINER_ASSIGN_OR_RETURN(end, TryMoves(best));
    }
    end->played.is_forced = Depth() == 0 && best.score.IsMate();
    return *end;
  }

  absl::StatusOr<End> TryMoves(Analysis best) {
    const Color mover = Here().turn();
    for (std::vector<Move> tried;;) {
      tried.push_back(best.line.front());
      MINER_ASSIGN_OR_RETURN(End end, After(tried.back()));
      if (end.played.rejoined && mover == Color::kWhite)
        std::ranges::copy(trial_.steering->MovesBack(played_), std::back_inserter(tried));
      const std::vector<Move> others = MovesExcept(Here(), tried);
      if (Suits(end) || end.is_stagnant || others.empty() || !SeemsGood(trial_.goal, mover, best) ||
          (end.played.rejoined && escapes_ == kEscapes)) {
        return end;
      }
      if (IsSpent()) {
        end.played.is_firm = false;
        return end;
      }
      MINER_ASSIGN_OR_RETURN(best, inquiry_.Ask({trial_.start, played_, others, Nodes()}));
      if (!SeemsGood(trial_.goal, mover, best)) return end;
      if (end.played.rejoined) ++escapes_;
      NoteLead(AttackersLead(trial_.goal, mover, best));
    }
  }

  Inquiry& inquiry_;
  const Guidance& guidance_;
  const Trial& trial_;
  std::uint64_t last_node_;
  std::vector<Position> positions_;  // The start, and after each move.
  std::vector<Move> played_;
  std::vector<int> leads_;    // The attacker's, at each depth so far.
  ByColor<int> hinted_ = {};  // How many of the moves so far were hints.
  int escapes_ = 0;
};

}  // namespace

absl::StatusOr<PlayedOut> PlayOut(Inquiry& inquiry, const Guidance& guidance, const Trial& trial) {
  return PlayOutSearch(inquiry, guidance, trial).Run();
}

absl::Status PlayToExact(Inquiry& inquiry, const Trial& trial, PlayedOut& played) {
  if (played.exact_end || played.rejoined) return absl::OkStatus();
  std::vector<Move> line = played.line;
  Position position = trial.start.AfterLine(line);
  while (line.size() < played.line.size() + kLongestPlayOn) {
    MINER_ASSIGN_OR_RETURN(const std::optional<Outcome> exact, inquiry.ExactResult(position));
    if (exact) {
      if (Achieves(trial.goal, *exact, inquiry.rules()) != played.achieves) break;
      played.line = std::move(line);
      played.exact_end = exact;
      break;
    }
    const std::uint64_t nodes = std::min(trial.nodes, inquiry.effort()) / kLeastShare;
    MINER_ASSIGN_OR_RETURN(const Analysis best, inquiry.Ask({trial.start, line, {}, nodes}));
    line.push_back(best.line.front());
    position = position.After(line.back());
  }
  return absl::OkStatus();
}

}  // namespace miner
