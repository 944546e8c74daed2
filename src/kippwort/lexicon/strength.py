"""The value of a word, by formula (1) of Göhring and Klenner (2022)."""

APPRAISAL_FACTORS = {"appreciation": 1.0, "judgement": 1.5}
# The paper weights anger and disgust. It leaves fear and sadness out of an actor's load, and has no positive words.
EMOTION_FACTORS = {"anger": 1.5, "disgust": 2.0}
INTRINSIC_EMOTIONS = ("fear", "sadness")
ACTIVE_FACTOR = 1.5


def polar_strength(strength: float, appraisal: str = "", emotion: str = "", behaviour: str = "") -> float:
    """Strength × appraisal × mode: *böse* (1, judgement, active) gives 2.25."""
    factor = EMOTION_FACTORS.get(emotion, 1.0) if appraisal == "emotion" else APPRAISAL_FACTORS.get(appraisal, 1.0)
    return round(strength * factor * (ACTIVE_FACTOR if behaviour == "active" else 1.0), 4)
