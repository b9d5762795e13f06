#include "pegwise/io/plans/tokens.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "pegwise/core/text.hpp"

namespace pegwise::io::plans {
namespace {

/// Each word stands between spaces.
constexpr std::array<std::pair<Word, std::string_view>, 12> vocabulary{{
    {Word::move, " move moved moving take transfer shift put action "},
    {Word::disc, " disc disk ring plate discid diskid "},
    {Word::from, " from frompeg fromrod "},
    {Word::peg, " peg rod tower pole post pillar stack needle spindle column "},
    {Word::to, " to onto topeg torod "},
    {Word::step, " step "},
    {Word::arrow, " rightarrow "},
    {Word::source, " source src start origin sourcepeg "},
    {Word::target, " target destination dest dst end goal targetpeg "},
    {Word::filler,
     " the top topmost then next now first finally lastly and we back again over it of size number no id "
     "index"
     " small smallest medium middle large largest "},
    {Word::label, " answer solution plan moves output final "},
    {Word::plural, " discs disks rings pegs rods towers all steps "},
}};

constexpr bool is_ascii_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_ascii_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text) : text_(text) { tokens_.reserve(16); }

  std::vector<Token> run() {
    while (at_ < text_.size()) {
      if (is_ascii_digit(peek())) {
        take_number();
      } else if (is_ascii_letter(peek())) {
        take_word();
      } else if ((peek() == '#' && !is_ascii_digit(peek(1))) || text_.substr(at_).starts_with("//")) {
        break;
      } else if (peek() == ' ') {
        ++at_;
      } else if (!skip_enclosed_words('<', '>') && !(follows_value() && skip_enclosed_words('(', ')'))) {
        if (const std::optional<Word> word = take_sign()) tokens_.push_back({*word});
      }
    }
    return std::move(tokens_);
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : ' '; }
  bool follows(Word word) const { return !tokens_.empty() && tokens_.back().word == word; }
  bool follows_value() const { return follows(Word::number) || follows(Word::letter); }

  bool take(std::string_view sign) {
    if (!text_.substr(at_).starts_with(sign)) return false;
    at_ += sign.size();
    return true;
  }

  void take_number() {
    constexpr int huge = 100'000'000;

    int value = 0;
    for (; is_ascii_digit(peek()); ++at_) value = std::min(10 * value + (peek() - '0'), huge);
    if (peek() == '.' && peek(1) == '0' && !is_ascii_digit(peek(2))) at_ += 2;  // as data frames write them
    if (value >= 1000 && peek() == '-' && is_ascii_digit(peek(1)))
      return tokens_.push_back({Word::label});  // a date
    const bool fraction = peek() == '.' && is_ascii_digit(peek(1));

    tokens_.push_back({fraction ? Word::junk : Word::number, value});
  }

  void take_word() {
    const std::size_t first = at_;
    while (is_ascii_letter(peek())) ++at_;
    const std::string word = lower_case(text_.substr(first, at_ - first));
    if (is_ascii_digit(peek()) && (word == "d" || word == "p" || word == "t")) {
      tokens_.push_back({word == "d" ? Word::disc : Word::peg});
    } else if (word.size() == 1 || (word.size() == 4 && word.starts_with("peg") && word != "pegs")) {
      tokens_.push_back({Word::letter, word.back() - 'a'});
    } else {
      const std::string spaced = ' ' + word + ' ';
      const auto* const known = std::ranges::find_if(
          vocabulary, [&](const auto& entry) { return entry.second.find(spaced) != std::string_view::npos; });
      const Word meaning = known == vocabulary.end() ? Word::unknown : known->first;
      // In "move a disc", the letter is no peg.
      if (meaning == Word::disc && tokens_.size() == 2 && tokens_[0].word == Word::move &&
          follows(Word::letter))
        tokens_.pop_back();
      tokens_.push_back({meaning});
    }
  }

  bool skip_enclosed_words(char opener, char closer) {
    if (peek() != opener) return false;
    std::size_t size = peek(1) == '/' ? 2 : 1;
    if (!is_ascii_letter(peek(size)) || !is_ascii_letter(peek(size + 1))) return false;
    while (at_ + size < text_.size() &&
           (is_ascii_letter(peek(size)) || peek(size) == ' ' || peek(size) == '_'))
      ++size;
    if (peek(size) != closer) return false;
    at_ += size + 1;
    return true;
  }

  /// Empty for a sign that means nothing.
  std::optional<Word> take_sign() {
    const bool attached = at_ > 0 && (is_ascii_digit(text_[at_ - 1]) || is_ascii_letter(text_[at_ - 1]));
    for (const std::string_view arrow : {"--->", "-->", "->", "==>", "=>", "→", "⇒", "⟶", "➔", "➜", "➡"}) {
      if (take(arrow)) return Word::arrow;
    }
    if (take("–") || take("—")) return Word::comma;
    if (take("\xC2\xA0") || take("\xEF\xB8\x8F")) return std::nullopt;  // a hard space; the emoji selector
    if (take("\xE2\x80") || take("\xE2\x9C")) {  // the blocks of quotes, bullets and ticks
      ++at_;
      return std::nullopt;
    }
    const char sign = text_[at_++];
    const auto is_among = [&](std::string_view signs) { return signs.find(sign) != std::string_view::npos; };
    if (sign == '-' && attached && peek() != ' ') return std::nullopt;
    if (sign == '-') return is_ascii_digit(peek()) ? Word::junk : Word::comma;
    if (sign == '>') return follows_value() ? std::optional(Word::arrow) : std::nullopt;
    if (is_among(",;|")) return Word::comma;
    if (is_among(".!")) return Word::stop;
    if (is_among(":=")) return Word::colon;
    if (is_among("([{")) return Word::open;
    if (is_among(")]}")) return Word::close;
    if (is_among("\t\r\n*_`\"'$\\#+~")) return std::nullopt;
    if (sign == '<' && peek() == '-') ++at_;
    return Word::junk;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view text) { return Tokenizer(text).run(); }

}  // namespace pegwise::io::plans
