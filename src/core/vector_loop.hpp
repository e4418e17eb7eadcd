#pragma once

/// Compiles a hot loop twice, and picks the wide vector instructions where the processor has them.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WHOWINS_VECTOR_LOOP __attribute__((target_clones("avx2", "default")))
#elif defined(__wasm__)
#define WHOWINS_VECTOR_LOOP __attribute__((target("simd128"), noinline))
#else
#define WHOWINS_VECTOR_LOOP
#endif
