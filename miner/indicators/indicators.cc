#include "miner/indicators/indicators.h"

#include <algorithm>

#include "platform/status.h"
#include "solver/tiles/tile_index.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// What a study's indicators may use, as fractions of its budget of tiles.
constexpr std::uint64_t kSolvingShare = 12;
constexpr std::uint64_t kCountingShare = 30;
constexpr std::uint64_t kFilteringShare = 500;

constexpr std::uint64_t kSampledPlacements = 2048;
constexpr std::uint64_t kSampledPositions = 48;
constexpr std::uint64_t kSampleGrowth = 4;
constexpr std::size_t kRememberedProfiles = 64;

std::vector<FamilyPlace> FamiliesOf(const Position& position, Plies dtz, IndicatorDetail detail) {
  std::vector<FamilyPlace> places;
  const auto add = [&](FamilyScope scope, const Family& family) {
    places.push_back({scope, family, dtz});
  };
  const Board& board = position.board();
  const Family like = FamilyLike(position);
  add(like.material.HasPawns() ? FamilyScope::kPawnFiles : FamilyScope::kMaterial, like);
  if (detail != IndicatorDetail::kAll) return places;
  if (like.material.HasPawns()) add(FamilyScope::kMaterial, {.material = like.material});
  for (const Role role : {Role::kKing, Role::kPawn}) {
    for (const Color color : kColors) {
      for (const Square square : board.Of(Piece{color, role})) {
        Family fixed = like;
        fixed.fixes.push_back({{color, role}, Bitboard::Of(square)});
        add(role == Role::kKing ? FamilyScope::kKingFixed : FamilyScope::kPawnFixed, fixed);
      }
    }
  }
  return places;
}

// The ply of the solution's last White move; but nothing if that is its key as well.
std::optional<std::size_t> LastPlyOfSolution(const JudgedLine& line) {
  for (const JudgedMove::Part part : {JudgedMove::Part::kSolution, JudgedMove::Part::kExtension}) {
    for (std::size_t ply = line.moves.size(); ply-- > 0;) {
      if (!line.moves[ply].IsWhite() || line.moves[ply].part != part) continue;
      return ply < 2 ? std::nullopt : std::optional(ply);
    }
  }
  return std::nullopt;
}

Indicators FollowLines(const StudyJudgement& study) {
  Indicators indicators;
  if (study.lines.empty()) return indicators;
  Plies run;
  for (const JudgedMove& move : study.lines.front().moves) {
    run = move.move.IsZeroing() ? Plies() : run.Next();
    indicators.longest_quiet_run = std::max(indicators.longest_quiet_run, run);
    if (move.value && !indicators.enters_reach)
      indicators.enters_reach = study.game.parent(move.node);
  }
  if (const JudgedLine& line = study.lines.front(); !indicators.enters_reach && line.final_value) {
    indicators.enters_reach = line.moves.empty() ? Game::kRoot : line.moves.back().node;
  }
  for (const JudgedLine& line : study.lines) {
    const std::size_t last_ply = LastPlyOfSolution(line).value_or(line.moves.size());
    for (std::size_t ply = 0; ply < line.moves.size(); ++ply) {
      const JudgedMove& move = line.moves[ply];
      const auto same = [&](const MinedPosition& mined) { return mined.position == move.before; };
      // Tables hold no rights, so no family has a position with one.
      if (!move.IsWhite() || move.part == JudgedMove::Part::kProof || !move.value ||
          move.value->outcome != Outcome::kWin || move.before.en_passant() ||
          move.before.castling_rooks().Any() ||
          std::any_of(indicators.positions.begin(), indicators.positions.end(), same)) {
        continue;
      }
      indicators.positions.push_back(
          {study.game.parent(move.node), move.before, move.value->depth});
      indicators.positions.back().is_late = ply >= last_ply;
    }
  }
  return indicators;
}

// A family with a man fixed lies within the first, whose counts may be better than its estimates.
void BoundByFirstFamily(std::vector<FamilyPlace>& places) {
  if (!places.front().counted) return;
  for (FamilyPlace& place : places) {
    if (place.family.fixes.empty()) continue;
    for (const auto count : {&FamilyPlace::rank, &FamilyPlace::at_least_as_deep,
                             &FamilyPlace::uncooked, &FamilyPlace::survivors}) {
      if (!(place.*count).estimated) continue;
      (place.*count).number = std::min((place.*count).number, (places.front().*count).number);
    }
  }
}

bool IsCountedAsFew(const Count& survivors) {
  return !survivors.estimated && survivors.number <= kEasySurvivors;
}

// A position that shows the study to be easy comes first, whatever the estimates of the others.
void ChooseEasiest(Indicators& indicators) {
  std::optional<std::pair<bool, std::uint64_t>> least;
  for (std::size_t index = 0; index < indicators.positions.size(); ++index) {
    const MinedPosition& mined = indicators.positions[index];
    // The family of the whole material holds the first, so it never has fewer survivors.
    if (mined.cooked || mined.places.empty() || !mined.places.front().counted) continue;
    const Count& survivors = mined.places.front().survivors;
    const std::pair effort(mined.is_late || !IsCountedAsFew(survivors), survivors.number);
    if (least && effort >= *least) continue;
    least = effort;
    indicators.easiest = {index, 0};
  }
}

bool HasMoveOutOfReach(const StudyJudgement& study) {
  return std::any_of(study.lines.begin(), study.lines.end(), [](const JudgedLine& line) {
    return std::any_of(line.moves.begin(), line.moves.end(), [](const JudgedMove& move) {
      return move.IsWhite() && move.part != JudgedMove::Part::kProof && !move.value;
    });
  });
}

Ease EaseOf(const Indicators& indicators, const StudyJudgement& study) {
  if (!indicators.easiest) return Ease::kNoFamily;
  Ease ease = HasMoveOutOfReach(study) ? Ease::kPartlyCounted : Ease::kNotEasy;
  bool rests_on_end = false;
  bool has_early_position = false;
  for (const MinedPosition& mined : indicators.positions) {
    if (mined.cooked) continue;
    const FamilyPlace& place = mined.places.front();
    has_early_position = has_early_position || (place.counted && !mined.is_late);
    if (!place.counted) {
      ease = Ease::kPartlyCounted;
    } else if (IsCountedAsFew(place.survivors)) {
      if (!mined.is_late) return Ease::kEasy;
      rests_on_end = true;
    } else if (place.survivors.Floor() <= kEasySurvivors && ease == Ease::kNotEasy) {
      ease = Ease::kSampleTooSmall;
    }
  }
  return rests_on_end || !has_early_position ? Ease::kLastMoveAlone : ease;
}

// Such a table outgrows the cache, so each position of a sample takes seconds.
bool IsSlowToFilter(const Material& material, std::uint64_t budget) {
  return TileIndex::PieceCount(material) >= kManyPieces && budget <= kDefaultSolvingBudget;
}

}  // namespace

std::optional<std::uint64_t> Indicators::FewestToLookAt() const {
  std::optional<std::uint64_t> fewest;
  if (IsEaseKnown()) fewest = FewestSurvivors().value().number;
  for (const SearchPlace& place : searches) {
    if (place.to_look_at) fewest = std::min(*place.to_look_at, fewest.value_or(*place.to_look_at));
  }
  return fewest;
}

struct IndicatorFinder::Allowance {
  SolvingBudget& budget;
  std::uint64_t most_tiles_solved;
  std::uint64_t tiles_to_count;
  std::uint64_t positions_to_filter;
  // By a family's arguments, whether it is counted in full; nothing if it is out of reach.
  std::map<std::uint64_t, std::optional<bool>> decisions = {};

  absl::StatusOr<std::optional<bool>> Decide(const FamilyTiles& tiles) {
    if (tiles.CountPlacements() / kSymmetries.size() > most_tiles_solved ||
        IsSlowToFilter(tiles.family().material, budget.limit()))
      return std::optional<bool>();
    MINER_ASSIGN_OR_RETURN(const bool admitted, budget.Admit(tiles.slices(), most_tiles_solved));
    if (!admitted) return std::optional<bool>();
    const bool folds = !tiles.family().material.HasPawns() && tiles.family().fixes.empty();
    const std::uint64_t work = tiles.CountPlacements() / (folds ? kSymmetries.size() : 1);
    if (work > tiles_to_count) return std::optional(false);
    tiles_to_count -= work;
    return std::optional(true);
  }
};

// Null for a family that is out of reach.
absl::StatusOr<const DepthProfile*> IndicatorFinder::ProfileOf(const Family& family,
                                                               Allowance& allowance) {
  const std::uint64_t name = PurposeOf(family).digest();
  const auto [decision, is_new] = allowance.decisions.try_emplace(name);
  std::optional<bool>& in_full = decision->second;
  if (is_new) {
    const absl::StatusOr<FamilyTiles> tiles = FamilyTiles::Of(family);
    if (IsOutOfReach(tiles.status())) return nullptr;
    MINER_RETURN_IF_ERROR(tiles.status());
    MINER_ASSIGN_OR_RETURN(in_full, allowance.Decide(*tiles));
  }
  if (!in_full) return nullptr;
  const std::pair key(name, *in_full);
  if (const auto known = profiles_.find(key); known != profiles_.end()) return &known->second;

  MINER_ASSIGN_OR_RETURN(FamilyTiles tiles, FamilyTiles::Of(family));
  const std::uint64_t placements = *in_full ? tiles.CountPlacements() : kSampledPlacements;
  absl::StatusOr<DepthProfile> profile =
      DepthProfile::Take(std::move(tiles), tablebase_, placements);
  if (IsOutOfReach(profile.status())) return nullptr;
  MINER_RETURN_IF_ERROR(profile.status());
  if (profiles_.size() == kRememberedProfiles) profiles_.clear();
  return &profiles_.emplace(key, *std::move(profile)).first->second;
}

absl::Status IndicatorFinder::Locate(const MinedPosition& mined, FamilyPlace& place,
                                     Allowance& allowance) {
  MINER_ASSIGN_OR_RETURN(const DepthProfile* profile, ProfileOf(place.family, allowance));
  if (profile == nullptr) return absl::OkStatus();
  place.counted = true;
  place.positions = profile->Positions();
  place.wins = profile->Wins();
  place.rank = profile->WinsBeyond(mined.dtz);
  ++place.rank.number;
  place.at_least_as_deep = profile->WinsFrom(mined.dtz);

  std::uint64_t most = kSampledPositions;
  if (place.at_least_as_deep.number <= allowance.positions_to_filter / 2) {
    most = std::max(most, place.at_least_as_deep.number);
    allowance.positions_to_filter -= place.at_least_as_deep.number;
  }
  // A sample that leaves open whether the study is easy to mine is taken again, larger.
  for (const bool decides = !mined.cooked && &place == &mined.places.front();;) {
    MINER_ASSIGN_OR_RETURN(const Filtered filtered, profile->Filter(tablebase_, lines_, mined.dtz,
                                                                    mined.unique_moves, most));
    place.uncooked = filtered.uncooked;
    place.survivors = filtered.survivors;
    const bool is_open = place.survivors.estimated && place.survivors.Floor() <= kEasySurvivors;
    most *= kSampleGrowth;
    if (!decides || !is_open || most > allowance.positions_to_filter / 2) break;
    allowance.positions_to_filter -= most;
  }
  return absl::OkStatus();
}

absl::StatusOr<Indicators> IndicatorFinder::Find(const StudyJudgement& study, SolvingBudget& budget,
                                                 IndicatorDetail detail) {
  Indicators indicators = FollowLines(study);
  std::vector<MinedPosition*> deepest_first;
  for (MinedPosition& mined : indicators.positions) {
    if (detail == IndicatorDetail::kNone) break;
    MINER_ASSIGN_OR_RETURN(const MainLine line, lines_.Find(mined.position));
    mined.cooked = line.key == Standing::kCook;
    mined.unique_moves = line.unique_moves;
    mined.places = FamiliesOf(mined.position, mined.dtz, detail);
    deepest_first.push_back(&mined);
  }
  std::stable_sort(deepest_first.begin(), deepest_first.end(),
                   [](const MinedPosition* a, const MinedPosition* b) { return a->dtz > b->dtz; });

  // The first families are served first, so that more detail never changes their figures.
  Allowance allowance{budget, budget.spent() + budget.limit() / kSolvingShare,
                      budget.limit() / kCountingShare, budget.limit() / kFilteringShare};
  for (MinedPosition* mined : deepest_first) {
    MINER_RETURN_IF_ERROR(Locate(*mined, mined->places.front(), allowance));
  }
  for (MinedPosition* mined : deepest_first) {
    for (FamilyPlace& place : std::span(mined->places).subspan(1)) {
      MINER_RETURN_IF_ERROR(Locate(*mined, place, allowance));
    }
    BoundByFirstFamily(mined->places);
  }
  ChooseEasiest(indicators);
  indicators.ease = EaseOf(indicators, study);
  if (detail == IndicatorDetail::kAll) {
    MINER_ASSIGN_OR_RETURN(indicators.searches, FindInSearches(study, budget));
  }
  return indicators;
}

absl::StatusOr<std::vector<SearchPlace>> IndicatorFinder::FindInSearches(
    const StudyJudgement& study, SolvingBudget& budget) {
  return searches_.Find(study, budget, budget.spent() + budget.limit() / kSolvingShare);
}

}  // namespace miner
