#include "corpus/search/search.h"

#include <algorithm>
#include <set>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/notation/fen.h"
#include "chess/notation/spelling.h"
#include "chess/notation/text_input.h"
#include "chess/zugzwangs/packed_zugzwangs.h"
#include "corpus/built_in.h"
#include "corpus/precedents/transform.h"
#include "platform/status.h"

namespace miner {
namespace {

// A null parameter asks nothing.
constexpr const char* kSearchSql = R"sql(
  SELECT id, fen, composers, source, game, is_zugzwang FROM entries
  WHERE id BETWEEN ?1 AND ?2 AND men >= ?3
    AND (?4 IS NULL OR is_zugzwang = ?4) AND (?5 IS NULL OR stipulation = ?5)
    AND (?6 IS NULL OR stipulation = ?6) AND (?7 IS NULL OR is_unsound = ?7)
    AND (?8 IS NULL OR year BETWEEN ?8 AND ?9) AND (?10 IS NULL OR depth BETWEEN ?10 AND ?11)
    AND (?12 = '' OR origin = ?12) AND (?13 = '' OR verdict = ?13)
  ORDER BY id)sql";

std::vector<std::string> SearchWords(const std::string& text) {
  return absl::StrSplit(SearchForm(ToUtf8(text)), absl::ByAnyChar(" ,.=_"), absl::SkipEmpty());
}

bool HasAllWords(std::string_view text, const std::vector<std::string>& words) {
  return std::all_of(words.begin(), words.end(),
                     [&](const std::string& word) { return text.find(word) != std::string::npos; });
}

// They have no heading, no depth and no verdict.
bool TakesBuiltIn(const SearchQuery& query) {
  const bool is_asked = query.origin.empty()
                            ? query.takes_built_in &&
                                  (query.kind || query.material || query.pattern || query.position)
                            : query.origin == kBuiltInOrigin;
  return is_asked && !query.idea && query.kind != EntryKind::kStudy && query.composer.empty() &&
         query.source.empty() && !query.years && !query.depth && !query.verdict &&
         !query.flagged_unsound.value_or(false);
}

class Searcher {
 public:
  Searcher(Corpus& corpus, const SearchQuery& query)
      : corpus_(corpus),
        query_(query),
        composer_(SearchWords(query.composer)),
        source_(SearchWords(query.source)),
        origin_(OriginOf(query.origin)) {
    if (query.pattern) pattern_.emplace(*query.pattern, query.freedom);
    if (!query.position) return;
    if (query.freedom.shift) shifts_ = ShiftsOf(query.position->board());
    shifts_.emplace_back();
  }

  absl::StatusOr<std::vector<SearchHit>> Run() {
    MINER_RETURN_IF_ERROR(SearchFile());
    if (takes_built_in_) SearchBuiltIn();
    return std::move(hits_);
  }

 private:
  absl::Status SearchFile() {
    if (!query_.position) return Scan(0, std::numeric_limits<std::int64_t>::max());
    std::vector<EntryId> ids;
    for (const Shift shift : shifts_) {
      const Board board = Shifted(query_.position->board(), shift).value();
      MINER_ASSIGN_OR_RETURN(const std::vector<EntryId> more,
                             corpus_.EntriesWith(KeyOf(board, query_.position->turn())));
      ids.insert(ids.end(), more.begin(), more.end());
    }
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    for (const EntryId id : ids) MINER_RETURN_IF_ERROR(Scan(Number(id), Number(id)));
    return absl::OkStatus();
  }

  void SearchBuiltIn() {
    const PackedZugzwangs& list = BuiltInZugzwangs();
    const auto add = [&](std::size_t number, bool full_point, Game::Node node) {
      const Stipulation result = full_point ? Stipulation::kBlackWins : Stipulation::kDraw;
      if (query_.kind != (full_point ? EntryKind::kHalfPoint : EntryKind::kFullPoint) &&
          query_.result.value_or(result) == result && !found_in_file_.contains(number))
        hits_.push_back({BuiltInId(number), node});
    };
    if (!query_.position) {
      return list.ForEach([&](const Material& material) { return MatchesMaterial(material); },
                          [&](std::size_t number, const Board& board, bool full_point) {
                            if (!pattern_ || pattern_->Matches(board))
                              add(number, full_point, Game::kRoot);
                          });
    }
    std::set<std::size_t> numbers;
    for (const Shift shift : shifts_) {
      const Board board = Shifted(query_.position->board(), shift).value();
      for (const Color loser : kColors) {
        if (const std::optional<std::size_t> number = list.Find(board, loser))
          numbers.insert(*number);
      }
    }
    for (const std::size_t number : numbers) {
      const Zugzwang zugzwang = list.At(number);
      if (Matches(zugzwang.position)) {
        add(number, zugzwang.full_point, Game::kRoot);
      } else if (query_.in_play && Matches(zugzwang.position.After(Move::Pass()))) {
        add(number, zugzwang.full_point, Game::NodeAt(1));
      }
    }
  }

  absl::Status Scan(std::int64_t first_id, std::int64_t last_id) {
    const auto bound = [](const std::optional<NumberRange>& range, int NumberRange::*end) {
      return range ? SqlValue(std::int64_t{*range.*end}) : SqlValue();
    };
    const auto name = [](std::optional<Stipulation> result) {
      return result ? SqlValue(std::string_view(StipulationName(*result))) : SqlValue();
    };
    std::optional<bool> is_zugzwang;
    if (query_.kind) is_zugzwang = query_.kind != EntryKind::kStudy;
    std::optional<Stipulation> point;
    if (query_.kind == EntryKind::kHalfPoint) point = Stipulation::kDraw;
    if (query_.kind == EntryKind::kFullPoint) point = Stipulation::kBlackWins;
    return corpus_.database().ForEachRow(
        kSearchSql,
        {first_id, last_id, std::int64_t{query_.men.value_or(NumberRange()).least},
         SqlOrNull(is_zugzwang), name(point), name(query_.result),
         SqlOrNull(query_.flagged_unsound), bound(query_.years, &NumberRange::least),
         bound(query_.years, &NumberRange::most), bound(query_.depth, &NumberRange::least),
         bound(query_.depth, &NumberRange::most), origin_,
         std::string_view(query_.verdict ? VerdictName(*query_.verdict) : "")},
        [&](const SqlRow& row) { return Examine(row); });
  }

  absl::Status Examine(const SqlRow& row) {
    if (!HasAllWords(row.Bytes(2), composer_) || !HasAllWords(row.Bytes(3), source_)) {
      return absl::OkStatus();
    }
    const auto id = static_cast<EntryId>(row.Integer(0));
    const bool may_be_built_in = takes_built_in_ && row.Integer(5) != 0;
    const bool asks_of_board = query_.material || query_.men || pattern_ || query_.position;
    const absl::StatusOr<Position> start =
        asks_of_board || may_be_built_in ? ParseFen(row.Bytes(1)) : InitialPosition();
    const std::size_t earlier_hits = hits_.size();
    if (start.ok() && Matches(*start)) {
      hits_.push_back({id, Game::kRoot});
    } else if (query_.in_play || !start.ok()) {
      MINER_ASSIGN_OR_RETURN(const Game game, corpus_.Decode(id, row.Bytes(1), row.Bytes(4)));
      for (std::size_t i = 1; i < game.NodeCount(); ++i) {
        if (!Matches(game.position(Game::NodeAt(i)))) continue;
        hits_.push_back({id, Game::NodeAt(i)});
        break;
      }
    }
    if (query_.idea && hits_.size() > earlier_hits) {
      MINER_ASSIGN_OR_RETURN(const Game game, corpus_.Decode(id, row.Bytes(1), row.Bytes(4)));
      const std::optional<Game::Node> node = row.Integer(5) != 0 ? std::nullopt : query_.idea(game);
      hits_.pop_back();
      if (node) hits_.push_back({id, *node});
    }
    if (may_be_built_in && start.ok() && hits_.size() > earlier_hits) {
      if (const auto number = BuiltInZugzwangs().Find(start->board(), Color::kBlack))
        found_in_file_.insert(*number);
    }
    return absl::OkStatus();
  }

  bool Matches(const Position& position) {
    if (pattern_ && !pattern_->Matches(position.board())) return false;
    if ((query_.material || query_.men) && !MatchesMaterial(Material::Of(position.board())))
      return false;
    return !query_.position || std::any_of(shifts_.begin(), shifts_.end(), [&](Shift shift) {
      return !TransformsBetween(*query_.position, position, shift).empty();
    });
  }

  bool MatchesMaterial(const Material& material) {
    const int men = material.MenCount();
    if (query_.men && (men < query_.men->least || men > query_.men->most)) return false;
    if (!query_.material) return true;
    const auto [known, is_new] = materials_.try_emplace(material);
    if (is_new) {
      known->second =
          query_.material->Matches(material) ||
          (query_.freedom.flip_colors && query_.material->Matches(material.ColorsSwapped()));
    }
    return known->second;
  }

  Corpus& corpus_;
  const SearchQuery& query_;
  std::vector<std::string> composer_;
  std::vector<std::string> source_;
  std::string origin_;
  std::optional<MenPattern> pattern_;
  std::vector<Shift> shifts_;
  absl::flat_hash_map<Material, bool> materials_;
  bool takes_built_in_ = TakesBuiltIn(query_);
  absl::flat_hash_set<std::size_t> found_in_file_;  // Built-in ones, of which the file has a copy.
  std::vector<SearchHit> hits_;
};

}  // namespace

absl::StatusOr<NumberRange> ParseNumberRange(std::string_view text) {
  const std::vector<std::string> ends =
      absl::StrSplit(absl::StrReplaceAll(PlainNotation(text), {{"..", "-"}, {" ", ""}}), '-');
  NumberRange range;
  const auto read = [](const std::string& end, int& number) {
    return end.empty() || absl::SimpleAtoi(end, &number);
  };
  if (ends.size() > 2 || (ends.front().empty() && ends.back().empty()) ||
      !read(ends.front(), range.least) || !read(ends.back(), range.most) ||
      range.least > range.most) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(text), " is not a number or a range such as 5-7, 5- or -7"));
  }
  return range;
}

absl::StatusOr<std::vector<SearchHit>> Search(Corpus& corpus, const SearchQuery& query) {
  return Searcher(corpus, query).Run();
}

absl::StatusOr<SearchResult> SearchEntries(Corpus& corpus, const SearchQuery& query,
                                           std::size_t limit) {
  MINER_ASSIGN_OR_RETURN(const std::vector<SearchHit> hits, Search(corpus, query));
  SearchResult result{hits.size(), {}};
  for (const SearchHit& hit : std::span(hits).first(std::min(limit, hits.size()))) {
    MINER_ASSIGN_OR_RETURN(Entry entry, corpus.Get(hit.id));
    result.first.push_back({std::move(entry), hit.node});
  }
  return result;
}

}  // namespace miner
