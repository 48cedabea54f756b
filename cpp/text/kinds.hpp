// The bits of a word's kind and signals, as text/forms.py has them.
#pragma once

#include <cstdint>

namespace compend::kinds {

constexpr uint8_t stop = 1, name = 2, number = 4, verb = 8;
constexpr uint8_t punctuation = 16, quote_mark = 32, bracket = 64;  // of a form
constexpr uint8_t quoted = 16, bracketed = 32, after_mark = 64;     // of a word in a sentence

}  // namespace compend::kinds

namespace compend::signals {

constexpr uint8_t negation = 1, figure = 2;

}  // namespace compend::signals
