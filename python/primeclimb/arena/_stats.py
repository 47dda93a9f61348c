"""95% intervals."""

from math import sqrt

Z = 1.959963984540054


def rate_interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's interval with the continuity correction, without which it covers as little as 84% near 0."""
    if not games:
        return 0.0, 1.0
    return _lowest_rate(score, games), 1 - _lowest_rate(games - score, games)


def _lowest_rate(score: float, games: int) -> float:
    score -= 0.5
    if score <= 0:
        return 0.0
    return (score + Z**2 / 2 - Z * sqrt(score * (1 - score / games) + Z**2 / 4)) / (games + Z**2)


def mean_interval(total: float, squares: float, count: int) -> tuple[float, float]:
    """Student's interval for the mean of some values, from their sum and the sum of their squares."""
    from scipy.special import stdtrit  # slow to import, and only `grade` needs it

    if count < 2:
        return float("-inf"), float("inf")
    mean = total / count
    error = sqrt(max(0.0, squares - total * mean) / (count - 1) / count)
    margin = float(stdtrit(count - 1, 0.975)) * error
    return mean - margin, mean + margin
