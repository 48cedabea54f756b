// Compiles a function for each width of register, to be chosen by the processor that runs it.
#pragma once

#include <cstdint>  // which tells whether the C library is glibc

// Wider registers change the speed and not the result, since each column is worked out by itself.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
#define ON_WIDEST_REGISTERS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define ON_WIDEST_REGISTERS
#endif
