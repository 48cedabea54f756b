// Between two texts the tables of words leave the processor's cache, so look-ups mostly wait.
#pragma once

namespace compend {

// Starts to fetch memory that will soon be read, where the compiler has a way to ask.
inline void prefetch([[maybe_unused]] const void *address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
    asm volatile("");  // or else GCC drops calls to a function that does nothing more
#endif
}

}  // namespace compend
