#include "workbench/requests/search_fields.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/piece_list.h"
#include "miner/ideas/game_search.h"
#include "platform/status.h"
#include "workbench/requests/idea_fields.h"

namespace miner {
namespace {

void DeclareKind(FieldTable& table, SearchQuery& query) {
  const auto declare = [&](const char* name, EntryKind kind, const char* help) {
    table.Custom(name, "", help, [&query, kind](const std::string&) {
      // The two kinds of zugzwang narrow "zugzwangs", which is read before them.
      if (query.kind && query.kind != EntryKind::kZugzwang) {
        return absl::InvalidArgumentError("an entry has only one kind");
      }
      query.kind = kind;
      return absl::OkStatus();
    });
  };
  declare("studies", EntryKind::kStudy, "Only studies");
  declare("zugzwangs", EntryKind::kZugzwang, "Only reciprocal zugzwangs");
  declare("half_point", EntryKind::kHalfPoint, "Only half-point zugzwangs");
  declare("full_point", EntryKind::kFullPoint, "Only full-point zugzwangs");
}

void DeclareHeadingConditions(FieldTable& table, SearchQuery& query) {
  table.Text("composer", "NAME", query.composer, "Part of a name; case and accents are ignored");
  table.Text("source", "TEXT", query.source, "Part of the source or award");
  table.Parsed("years", "RANGE", query.years, ParseNumberRange, "Such as 1921, 1920-1930 or 1950-");
  table.Choice("result", query.result,
               {{"win", Stipulation::kWin},
                {"draw", Stipulation::kDraw},
                {"black-wins", Stipulation::kBlackWins},
                {"other", Stipulation::kOtherTask},
                {"unknown", Stipulation::kUnknown}},
               "The stipulation; of a zugzwang, the result with White to move");
  table.Parsed("depth", "RANGE", query.depth, ParseNumberRange,
               "In moves: a zugzwang's depth with Black to move, a study's main line");
  table.Choice("flagged", query.flagged_unsound, {{"sound", false}, {"unsound", true}},
               "Whether the collection flags the study as unsound");
  table.Choice(
      "verdict", query.verdict, kEntryVerdicts,
      [](EntryVerdict verdict) { return VerdictName(verdict); }, "What `corpus verify` found");
  table.Text("from", "ORIGIN", query.origin,
             "The name of the imported file, or starter, zugzwangs or built-in");
}

// A list of men, or a FEN.
absl::StatusOr<Board> ParsePattern(const std::string& text, Language language) {
  if (std::ranges::count(text, '/') < 7) return ParsePieceList(text, nullptr, language);
  MINER_ASSIGN_OR_RETURN(const Setup setup, ParseSetup(text));
  return setup.board;
}

}  // namespace

void QueryForm::Declare(FieldTable& table) {
  DeclareKind(table, query);
  table.Parsed("material", "MATERIAL", query.material, MaterialPattern::Parse,
               "Letters or a GBR code, with wildcards: KRPvKR, 'KR?vK*', '0400.1?'");
  table.Parsed("men", "RANGE", query.men, ParseNumberRange, "The number of men, such as 4-6");
  table.Text("pattern", "MEN", pattern,
             "These men stand on these squares, such as 'Ka5 Pb4 - Kc4 Pb5'");
  table.Flag("flip", query.freedom.flip, "The pattern mirrored too; without pawns, rotated");
  table.Flag("flip_colors", query.freedom.flip_colors,
             "The pattern and the material with colours reversed too");
  table.Flag("shift", query.freedom.shift, "The pattern or position anywhere on the board");
  table.Flag("in_play", query.in_play, "Look at every position of every line, not just the start");
  DeclareEnds(table, idea);
  DeclareLinePattern(table, idea.line);
  DeclareThemes(table, themes);
  DeclareHeadingConditions(table, query);
}

absl::StatusOr<SearchQuery> QueryForm::Get(Language language) const {
  SearchQuery whole = query;
  if (idea.IsAsked() || !themes.empty()) {
    IdeaRequest asked = idea;
    if (!pattern && !asked.ends.empty()) {
      asked.flip = query.freedom.flip;
      asked.shift = query.freedom.shift;
    }
    MINER_ASSIGN_OR_RETURN(const GameSearch search, GameSearch::For(asked, themes, query.in_play));
    whole.idea = [search](const Game& game) { return search.Find(game); };
  }
  if (!pattern) return whole;
  const absl::StatusOr<Board> men = ParsePattern(*pattern, language);
  if (!men.ok()) return Reworded(men.status(), absl::StrCat("⟨pattern⟩: ", men.status().message()));
  if (men->Occupied().Any()) whole.pattern = *men;
  return whole;
}

}  // namespace miner
