#include "workbench/runs/run_codec.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "chess/notation/fen.h"
#include "chess/notation/gbr.h"
#include "chess/play/legal_moves.h"
#include "miner/family/family_options.h"
#include "workbench/requests/mining_fields.h"

namespace miner {
namespace {

using Stored = nlohmann::json;

// The JSON library throws on what it does not expect, so the checks of this file do too, and
// Decoded catches both.
void Require(bool holds) {
  if (!holds) throw std::out_of_range("damaged");
}

template <typename Read>
auto Decoded(std::string_view text, Read read) -> std::optional<decltype(read(Stored()))> {
  try {
    return read(Stored::parse(text));
  } catch (const Stored::exception&) {
    return std::nullopt;
  } catch (const std::out_of_range&) {
    return std::nullopt;
  }
}

template <typename T>
T Required(absl::StatusOr<T> parsed) {
  Require(parsed.ok());
  return *std::move(parsed);
}

// Enumerators are stored by number, so a new one belongs at the end of its type.
template <typename Enum>
Enum EnumUpTo(const Stored& stored, Enum last, Enum first = {}) {
  const int number = stored.get<int>();
  Require(number >= static_cast<int>(first) && number <= static_cast<int>(last));
  return static_cast<Enum>(number);
}

template <typename T>
Stored StoreOptional(const std::optional<T>& value) {
  return value ? Stored(*value) : Stored();
}

template <typename T>
void ReadOptional(const Stored& stored, std::optional<T>& value) {
  if (!stored.is_null()) value = stored.get<T>();
}

Stored StoreValue(Value value) { return {value.outcome, value.depth.count()}; }

Value ReadValue(const Stored& stored) {
  return {EnumUpTo(stored.at(0), Outcome::kWin, Outcome::kLoss), Plies(stored.at(1).get<int>())};
}

Position ReadPosition(const Stored& fen) { return Required(ParseFen(fen.get<std::string>())); }

// Such as "e7e8Q".
std::string StoreMove(const Move& move) {
  if (move.IsPass()) return "--";
  std::string text = move.from.Name() + move.to.Name();
  if (move.promotion) text += RoleLetter(*move.promotion);
  return text;
}

Move ReadMove(const Position& position, const Stored& stored) {
  const auto& text = stored.get_ref<const std::string&>();
  if (text == "--" && !position.InCheck()) return Move::Pass();
  const std::optional<Square> to = Square::Parse(text.substr(2, 2));
  for (const Move& move : LegalMoves(position)) {
    if (move.to == to && StoreMove(move) == text) return move;
  }
  throw std::out_of_range("illegal move");
}

std::vector<Theme> ReadThemes(const Stored& stored) {
  std::vector<Theme> themes;
  for (const Stored& theme : stored) themes.push_back(EnumUpTo(theme, kAllThemes.back()));
  return themes;
}

// These three read the request of format 1.
Family ReadFamily(const Stored& stored) {
  Family family;
  family.material = Required(ParseMaterial(stored.at("material").get<std::string>()));
  family.to_move = EnumUpTo(stored.at("to_move"), Color::kBlack);
  family.pawn_files.kind = EnumUpTo(stored.at("pawn_files"), PawnFiles::Kind::kListed);
  stored.at("listed_files").get_to(family.pawn_files.listed.items);
  stored.at("facing").get_to(family.pawn_files.facing);
  for (const Stored& fix : stored.at("fixes")) {
    family.fixes.push_back(Required(ParseFix(fix.get<std::string>())));
  }
  family.bishops = EnumUpTo(stored.at("bishops"), Bishops::kSame);
  family.no_passed_pawns = stored.at("no_passed_pawns");
  family.no_blocked_pawns = stored.at("no_blocked_pawns");
  family.no_check = stored.at("no_check");
  return family;
}

void ReadIdea(const Stored& stored, MiningRequest& request) {
  request.grouping = Grouping::kLine;
  if (stored.is_null()) return;
  request.idea = {.ends = stored.at("ends"),
                  .flip = stored.at("flip"),
                  .shift = stored.at("shift"),
                  .line = stored.at("line"),
                  .needs = stored.at("needs"),
                  .echo = stored.at("echo")};
  ReadOptional(stored.at("max_moves"), request.max_moves);
  request.ends_clearly = stored.at("ends_clearly");
  request.no_queen_ending = stored.at("no_queen_ending");
  request.grouping = EnumUpTo(stored.at("grouping"), Grouping::kZugzwang);
}

MiningRequest ReadRequest(const Stored& stored) {
  MiningRequest request{.family = ReadFamily(stored.at("family")),
                        .goal = EnumUpTo(stored.at("goal"), Goal::kDraw),
                        .ranking = EnumUpTo(stored.at("ranking"), Ranking::kSolution),
                        .keep_cooked = stored.at("keep_cooked"),
                        .keep_unreachable = stored.at("keep_unreachable"),
                        .themes = ReadThemes(stored.at("themes"))};
  ReadOptional(stored.at("min_dtz"), request.min_dtz);
  ReadOptional(stored.at("pool"), request.pool);
  ReadOptional(stored.value("budget", Stored()), request.budget);
  ReadIdea(stored.value("idea", Stored()), request);
  if (const Stored tolerance = stored.value("tolerance", Stored()); !tolerance.is_null()) {
    request.tolerance = Required(ParseTolerance(tolerance.get<std::string>()));
  }
  return request;
}

RunForm ReadForm(const Stored& head) {
  if (!head.contains("fields")) {
    RunSelection selection{.ungrouped = head.at("ungrouped"), .novel = head.at("novel")};
    ReadOptional(head.at("top"), selection.top);
    return RunForm::Of(ReadRequest(head.at("request")),
                       EnumUpTo(head.at("rules"), kAllRules.back()), selection);
  }
  RunForm form;
  const FieldTable table = form.Table();
  for (const auto& [name, values] : head.at("fields").items()) {
    const auto field = std::ranges::find(table.fields(), name, &Field::name);
    Require(field != table.fields().end());
    for (const Stored& value : values) Require(field->read(value).ok());
  }
  Require(form.family.material.has_value());
  return form;
}

// With the defaults too, since a later release may have others.
Stored StoreForm(RunForm form) {
  const FieldTable table = form.Table();
  Stored stored;
  for (const Field& field : table.fields()) {
    if (const std::vector<std::string> values = field.write(); !values.empty())
      stored[field.name] = values;
  }
  return stored;
}

Stored StoreCounts(const ValueCounts& counts) {
  Stored stored = Stored::array();
  for (const Outcome outcome : ValueCounts::kOutcomes) {
    for (const auto& [depth, count] : counts.Depths(outcome)) {
      stored.push_back({StoreValue({outcome, Plies(depth)}), count});
    }
  }
  return stored;
}

Stored StoreBounds(const MiningResult& result) {
  if (!result.bounds) return {};
  const BoundsUse& use = *result.bounds;
  return {{"budget", StoreOptional(use.budget)},
          {"spent", use.spent},
          {"contenders", use.contenders},
          {"is_beyond_solver", use.is_beyond_solver},
          {"open_at_double_budget", StoreOptional(use.open_at_double_budget)},
          {"unseen_play", StoreOptional(use.unseen_play)},
          {"open", result.counts.open()},
          {"wins_without_depth", result.counts.WithoutDepth(Outcome::kWin)},
          {"losses_without_depth", result.counts.WithoutDepth(Outcome::kLoss)},
          {"unproved", result.funnel.unproved}};
}

void ReadBounds(const Stored& stored, MiningResult& result) {
  if (stored.is_null()) return;
  BoundsUse& use =
      result.bounds.emplace(BoundsUse{.spent = stored.at("spent"),
                                      .contenders = stored.at("contenders"),
                                      .is_beyond_solver = stored.at("is_beyond_solver")});
  ReadOptional(stored.at("budget"), use.budget);
  ReadOptional(stored.at("open_at_double_budget"), use.open_at_double_budget);
  ReadOptional(stored.value("unseen_play", Stored()), use.unseen_play);
  result.counts.AddOpen(stored.at("open"));
  result.counts.AddWithoutDepth(Outcome::kWin, stored.at("wins_without_depth"));
  result.counts.AddWithoutDepth(Outcome::kLoss, stored.at("losses_without_depth"));
  result.funnel.unproved = stored.at("unproved");
}

FamilyRun ReadRunHead(const Stored& stored) {
  const RunForm form = ReadForm(stored);
  FamilyRun run{{form.Request(), form.rules}, form.selection};
  MiningResult& result = run.result;
  for (const Stored& count : stored.at("counts")) {
    result.counts.Add(ReadValue(count.at(0)), count.at(1).get<std::uint64_t>());
  }
  ReadOptional(stored.at("min_dtz"), result.cut.min_dtz);
  ReadOptional(stored.at("min_run"), result.cut.min_run);
  result.cut.sampled = stored.at("sampled");
  result.funnel = {.pool = stored.at("pool"),
                   .unreachable = stored.at("unreachable"),
                   .cooked = stored.at("cooked"),
                   .undecided = stored.at("undecided"),
                   .without_theme = stored.at("without_theme"),
                   .upset_by_rights = stored.value("upset_by_rights", std::uint64_t{0}),
                   .without_idea = stored.value("without_idea", std::uint64_t{0}),
                   .unwanted = stored.value("unwanted", std::uint64_t{0})};
  result.cut.drawn_by = EnumUpTo(stored.value("drawn_by", Stored(0)), PoolCut::DrawnBy::kIdea);
  ReadOptional(stored.value("matches", Stored()), result.matches);
  ReadBounds(stored.value("bounds", Stored()), result);
  for (const Stored& fen : stored.at("zugzwangs")) run.details.zugzwangs.insert(ReadPosition(fen));
  for (const Stored& known : stored.at("known_values")) {
    run.details.known_values[ReadPosition(known.at(0))] = ReadValue(known.at(1));
  }
  return run;
}

// A standing is stored as its place in one of these. A key with a minor dual is stored as unique.
using StoredStandings = std::array<Standing, 4>;
constexpr StoredStandings kStandingsOfMoves = {Standing::kDefence, Standing::kOnlyMove,
                                               Standing::kUnique, Standing::kMinorDual};
constexpr StoredStandings kStandingsOfKeys = {Standing::kOnlyMove, Standing::kUnique,
                                              Standing::kCook, Standing::kUndecided};

Stored StoreStanding(Standing standing, const StoredStandings& all) {
  return std::ranges::find(all, standing) - all.begin();
}

Standing ReadStanding(const Stored& stored, const StoredStandings& all) {
  const auto place = stored.get<std::size_t>();
  Require(place < all.size());
  return all[place];
}

Stored StoreKey(Standing key) {
  return StoreStanding(key == Standing::kMinorDual ? Standing::kUnique : key, kStandingsOfKeys);
}

Stored StoreMoves(std::span<const LineMove> line) {
  Stored stored = Stored::array();
  for (const LineMove& step : line)
    stored.push_back(
        Stored::array({StoreMove(step.move), StoreStanding(step.standing, kStandingsOfMoves)}));
  return stored;
}

std::vector<LineMove> ReadMoves(Position position, const Stored& stored) {
  std::vector<LineMove> line;
  for (const Stored& step : stored) {
    const Move move = ReadMove(position, step.at(0));
    line.push_back({move, ReadStanding(step.at(1), kStandingsOfMoves)});
    position = position.After(move);
  }
  return line;
}

MainLine ReadLine(const Position& position, const Stored& stored) {
  MainLine line;
  line.key = ReadStanding(stored.at("key"), kStandingsOfKeys);
  line.moves = ReadMoves(position, stored.at("line"));
  if (!line.moves.empty() && line.moves.front().standing == Standing::kMinorDual)
    line.key = Standing::kMinorDual;
  for (const Stored& other : stored.value("other_lines", Stored::array()))
    line.others.push_back(ReadMoves(position, other));
  line.only_moves = stored.at("only_moves");
  line.unique_moves = stored.at("unique_moves");
  line.undecided = stored.at("undecided");
  return line;
}

Position PositionAtPly(const Candidate& candidate, std::size_t ply) {
  Require(ply < candidate.line.moves.size());
  Position position = candidate.position;
  for (std::size_t i = 0; i < ply; ++i) position = position.After(candidate.line.moves[i].move);
  return position;
}

Stored StorePlay(std::span<const Move> play) {
  std::vector<std::string> moves(play.size());
  std::ranges::transform(play, moves.begin(), StoreMove);
  return moves;
}

std::vector<Move> ReadPlay(const Position& start, const Stored& stored) {
  std::vector<Move> play;
  for (const Stored& move : stored) play.push_back(ReadMove(start.AfterLine(play), move));
  return play;
}

Stored StoreCommentary(const Commentary& commentary) {
  Stored tries = Stored::array();
  for (const FailedTry& attempt : commentary.tries)
    tries.push_back(Stored::array(
        {attempt.ply, StorePlay(attempt.play), attempt.point, StoreOptional(attempt.works_at)}));
  Stored stored = {{"zugzwangs", commentary.zugzwangs}, {"tries", std::move(tries)}};
  if (commentary.black_threat) stored["black_threat"] = StoreMove(*commentary.black_threat);
  if (commentary.threat) stored["threat"] = StoreMove(*commentary.threat);
  return stored;
}

Commentary ReadCommentary(const Stored& stored, const Candidate& candidate) {
  const std::vector<Position> line = PositionsAlong(candidate.position, candidate.Moves());
  const auto threat = [&](const char* name, std::size_t ply) -> std::optional<Move> {
    if (!stored.contains(name)) return std::nullopt;
    Require(!line.at(ply).InCheck());
    return ReadMove(line[ply].After(Move::Pass()), stored.at(name));
  };
  Commentary commentary{threat("black_threat", 0), threat("threat", 1), stored.at("zugzwangs")};
  for (const std::size_t ply : commentary.zugzwangs) Require(ply + 1 < line.size());
  for (const Stored& entry : stored.at("tries")) {
    FailedTry attempt{entry.at(0), ReadPlay(line.at(entry.at(0)), entry.at(1)),
                      EnumUpTo(entry.at(2), FailedTry::Point::kNoStalemate)};
    ReadOptional(entry.at(3), attempt.works_at);
    Require(!attempt.play.empty() && attempt.works_at.value_or(0) + 1 < line.size());
    commentary.tries.push_back(std::move(attempt));
  }
  return commentary;
}

Stored StorePoint(const Candidate& candidate, const Ending& ending) {
  Stored highlights = Stored::array();
  for (const Highlight& highlight : candidate.highlights) {
    highlights.push_back(Stored::array(
        {highlight.theme, highlight.ply, highlight.aside_ply, StorePlay(highlight.aside)}));
  }
  const std::optional<Concession>& given = ending.concession;
  return {{"ending", ending.kind},
          {"concession",
           given ? Stored::array({given->ply, StoreMove(given->better), given->longer.count()})
                 : Stored()},
          {"escape", ending.escape ? Stored(StoreMove(*ending.escape)) : Stored()},
          {"cooperative", ending.is_cooperative},
          {"highlights", std::move(highlights)}};
}

void ReadPoint(const Stored& stored, Candidate& candidate) {
  if (stored.is_null()) return;
  const std::vector<Position> line = PositionsAlong(candidate.position, candidate.Moves());
  Ending& ending =
      candidate.ending.emplace(Ending{.kind = EnumUpTo(stored.at("ending"), Ending::Kind::kPlain),
                                      .is_cooperative = stored.at("cooperative")});
  if (!stored.at("escape").is_null())
    ending.escape = ReadMove(line.at(line.size() - 3), stored.at("escape"));
  Require(line.size() > 1 && (ending.escape || !ending.is_cooperative));
  if (const Stored given = stored.value("concession", Stored()); !given.is_null()) {
    const auto ply = given.at(0).get<std::size_t>();
    ending.concession = {ply, ReadMove(PositionAtPly(candidate, ply), given.at(1)),
                         Plies(given.at(2).get<int>())};
  }
  for (const Stored& entry : stored.at("highlights")) {
    Highlight highlight{EnumUpTo(entry.at(0), kAllThemes.back()), entry.at(1), entry.at(2)};
    Require(highlight.ply + 1 < line.size());
    highlight.aside = ReadPlay(line.at(highlight.aside_ply), entry.at(3));
    candidate.highlights.push_back(std::move(highlight));
  }
}

}  // namespace

std::string EncodeRunHead(const FamilyRun& run) {
  const MiningResult& result = run.result;
  Stored known_values = Stored::array();
  for (const auto& [position, value] : run.details.known_values) {
    known_values.push_back(Stored::array({ToFen(position), StoreValue(value)}));
  }
  Stored zugzwangs = Stored::array();
  for (const Position& position : run.details.zugzwangs) zugzwangs.push_back(ToFen(position));
  std::sort(known_values.begin(), known_values.end());
  std::sort(zugzwangs.begin(), zugzwangs.end());
  return Stored{{"fields", StoreForm(RunForm::Of(result.request, result.rules, run.selection))},
                {"counts", StoreCounts(result.counts)},
                {"min_dtz", StoreOptional(result.cut.min_dtz)},
                {"min_run", StoreOptional(result.cut.min_run)},
                {"sampled", result.cut.sampled},
                {"pool", result.funnel.pool},
                {"unreachable", result.funnel.unreachable},
                {"cooked", result.funnel.cooked},
                {"undecided", result.funnel.undecided},
                {"without_theme", result.funnel.without_theme},
                {"upset_by_rights", result.funnel.upset_by_rights},
                {"without_idea", result.funnel.without_idea},
                {"unwanted", result.funnel.unwanted},
                {"drawn_by", result.cut.drawn_by},
                {"matches", StoreOptional(result.matches)},
                {"bounds", StoreBounds(result)},
                {"zugzwangs", zugzwangs},
                {"known_values", known_values}}
      .dump();
}

std::optional<FamilyRun> DecodeRunHead(std::string_view text) { return Decoded(text, ReadRunHead); }

std::string EncodeCandidate(const Candidate& candidate) {
  Stored stored = {{"value", StoreValue(candidate.value)},
                   {"key", StoreKey(candidate.line.key)},
                   {"line", StoreMoves(candidate.line.moves)},
                   {"only_moves", candidate.line.only_moves},
                   {"unique_moves", candidate.line.unique_moves},
                   {"undecided", candidate.line.undecided},
                   {"cooks", StorePlay(candidate.cooks)},
                   {"score", StoreOptional(candidate.score)},
                   {"themes", candidate.themes},
                   {"group", candidate.group},
                   {"group_size", candidate.group_size}};
  for (const std::vector<LineMove>& other : candidate.line.others)
    stored["other_lines"].push_back(StoreMoves(other));
  if (candidate.ending) stored["point"] = StorePoint(candidate, *candidate.ending);
  if (candidate.commentary) stored["commentary"] = StoreCommentary(*candidate.commentary);
  return stored.dump();
}

std::optional<Candidate> DecodeCandidate(const Position& position, std::string_view text) {
  return Decoded(text, [&position](const Stored& stored) {
    Candidate candidate{.position = position,
                        .value = ReadValue(stored.at("value")),
                        .line = ReadLine(position, stored),
                        .themes = ReadThemes(stored.at("themes")),
                        .group = stored.at("group"),
                        .group_size = stored.at("group_size")};
    for (const Stored& cook : stored.at("cooks"))
      candidate.cooks.push_back(ReadMove(position, cook));
    ReadOptional(stored.at("score"), candidate.score);
    ReadPoint(stored.value("point", Stored()), candidate);
    if (stored.contains("commentary"))
      candidate.commentary = ReadCommentary(stored.at("commentary"), candidate);
    return candidate;
  });
}

std::string EncodeIllustration(const Illustration& illustration) {
  Stored stored = {{"king_maps", Stored::array()}, {"spare_moves", Stored::array()}};
  for (const KingMap& map : illustration.king_maps.items) {
    for (const std::optional<Value>& value : map) {
      stored["king_maps"].push_back(value ? StoreValue(*value) : Stored());
    }
  }
  for (const SpareMove& spare : illustration.spare_moves) {
    stored["spare_moves"].push_back({spare.ply, StoreMove(spare.move), spare.is_time_waster});
  }
  return stored.dump();
}

std::optional<Illustration> DecodeIllustration(const Candidate& candidate, std::string_view text) {
  return Decoded(text, [&candidate](const Stored& stored) {
    Illustration illustration;
    std::size_t next = 0;
    for (KingMap& map : illustration.king_maps.items) {
      for (std::optional<Value>& value : map) {
        const Stored& cell = stored.at("king_maps").at(next++);
        if (!cell.is_null()) value = ReadValue(cell);
      }
    }
    for (const Stored& spare : stored.at("spare_moves")) {
      const auto ply = spare.at(0).get<std::size_t>();
      illustration.spare_moves.push_back(
          {ply, ReadMove(PositionAtPly(candidate, ply), spare.at(1)), spare.at(2).get<bool>()});
    }
    return illustration;
  });
}

}  // namespace miner
