//! What the tests of several modules share.

use fearless_simd::Level;

/// The scalar path, and then every other that this machine can run.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    let levels = [Level::fallback(), best].into_iter();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = levels.chain(
        [best.as_sse2().map(Level::Sse2), best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.collect()
}
