"""Train torchvision's MobileNet on ship-centred windows, and enter it as a bot.

    python mobilenet.py [GAMES]

The default of 4 short games only shows the steps. Give it a few hundred for a bot that mines.
"""

import sys

from torch import nn
from torchvision.models import mobilenet_v3_small  # type: ignore[import-untyped]

from gridwise import halite, train


def mobilenet() -> train.Policy:
    """The stock model with five classes, and nine channels in place of red, green and blue."""
    module = mobilenet_v3_small(num_classes=5)
    module.features[0][0] = nn.Conv2d(9, 16, 3, stride=2, padding=1, bias=False)
    return train.Policy(module, preset="full")


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 4
    data = halite.make_dataset(
        f"mobilenet-{games}/data",
        bot=["captain", "greedy"],
        player=0,
        games=games,
        seed=1_000_000,
        size=(32, 32),
        turn_limit=120,
        preset="full",
        validation=0.25,
    )
    policy = mobilenet()
    history = train.fit(policy, data, f"mobilenet-{games}", batch=64, checks=4)
    print("accuracy on held-out games:", history.measurements[-1].accuracy)
    model = train.export(policy, "mobilenet.onnx")
    print(train.score(model, games=2, size=(32, 32), turn_limit=120))
