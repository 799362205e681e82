import pytest


@pytest.fixture
def heard(ui, monkeypatch):
    """Each sound that is played, with its pan and its semitones."""
    played = []
    monkeypatch.setattr(
        ui.app.services.audio,
        "play",
        lambda sound, pan=0, semitones=0: played.append((sound, pan, semitones)),
    )
    return played
