// The words that people use for a Hanoi move.
#pragma once

#include <string_view>
#include <vector>

namespace pegwise::io::plans {

enum class Word {
  number,
  letter,
  move,
  step,
  disc,
  peg,
  from,
  to,
  arrow,
  source,  ///< These two name a table's columns, but in a sentence they describe the task.
  target,
  filler,
  label,   ///< Such as "Answer:".
  plural,  ///< Shows that the line is about several discs.
  unknown,
  junk,
  comma,
  stop,
  colon,
  open,
  close,
};

struct Token {
  Word word;
  int value = 0;  ///< Of a number, or of a letter with A as 0.

  bool is_value() const { return word == Word::number || word == Word::letter; }
  bool is_punctuation() const { return word >= Word::comma; }
};

/// Drops quotes, Markdown emphasis, tags, asides such as "(smallest)", and a comment at the end.
std::vector<Token> tokens_of(std::string_view text);

}  // namespace pegwise::io::plans
