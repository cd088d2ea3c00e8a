"""Trains the two small display networks. This alone needs PyTorch."""

import io
from collections import deque
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from reader.displays.signals import ALPHABET, STRIP_HEIGHT, scene_signal, strip_signal
from reader.training.displays.appliances import Props
from reader.training.displays.examples import scene_example, strip_example

FINDER_STEPS, RECOGNISER_STEPS = 8000, 20_000
CHECKPOINTS = 8
USES = 3

Batch = tuple[NDArray[np.float32], object]


def _layer(
    before: int,
    after: int,
    stride: int | tuple[int, int] = 1,
    size: tuple[int, int] = (3, 3),
    dilation: int = 1,
) -> nn.Module:
    padding = (dilation * (size[0] == 3), dilation * (size[1] // 2))
    convolution = nn.Conv2d(before, after, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.quarter = nn.Sequential(_layer(1, 16, 2), _layer(16, 16, 2))
        self.eighth = nn.Sequential(_layer(16, 32, 2), _layer(32, 32))
        self.sixteenth = nn.Sequential(_layer(32, 64, 2), _layer(64, 64))
        self.context = nn.Sequential(_layer(64, 48, dilation=2), _layer(48, 64, dilation=2))
        self.narrow, self.merge = _layer(64, 32, size=(1, 1)), _layer(32, 32)
        self.head = nn.Sequential(nn.Conv2d(32, 3 * 4, 1), nn.PixelShuffle(2))

    def forward(self, scenes: Tensor) -> Tensor:
        fine = self.eighth(self.quarter(scenes))
        coarse = self.sixteenth(fine)
        coarse = self.narrow(coarse + self.context(coarse))
        return self.head(self.merge(fine + functional.interpolate(coarse, scale_factor=2.0)))


class Recogniser(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.columns = nn.Sequential(
            _layer(1, 16, 2),
            _layer(16, 32, 2),
            _layer(32, 32),
            _layer(32, 64, (2, 1)),
            _layer(64, 96, size=(STRIP_HEIGHT // 8, 1)),
        )
        self.context = nn.ModuleList(_layer(96, 96, size=(1, 3), dilation=reach) for reach in (1, 2, 4, 8, 1))
        self.head = nn.Linear(96, len(ALPHABET))

    def forward(self, strips: Tensor) -> Tensor:
        """(strips, steps, alphabet)"""
        columns = self.columns(strips)
        for layer in self.context:
            columns = columns + layer(columns)
        return self.head(columns[:, :, 0].transpose(1, 2)).softmax(2)


def train_finder(props: Props, random: Generator, steps: int = FINDER_STEPS) -> Iterator[bytes]:
    def batch() -> Batch:
        scenes, targets = zip(*(scene_example(random, props) for _ in range(16)), strict=True)
        return np.array([scene_signal(scene) for scene in scenes]), torch.from_numpy(np.array(targets))

    return _train(Finder, batch, _finder_loss, steps, random)


def train_recogniser(props: Props, random: Generator, steps: int = RECOGNISER_STEPS) -> Iterator[bytes]:
    def batch() -> Batch:
        width = int(random.choice([96, 128, 160, 160, 208]))
        strips, texts = zip(*(strip_example(random, props, width) for _ in range(32)), strict=True)
        return np.array([strip_signal(strip) for strip in strips]), texts

    return _train(Recogniser, batch, _recogniser_loss, steps, random)


def _finder_loss(output: Tensor, targets: Tensor) -> Tensor:
    core = targets[:, 0]
    weight = targets[:, 3] * (1 + core * 1.5 * torch.exp(-targets[:, 2]))  # A small row has few cells to speak for it.
    presence = functional.binary_cross_entropy_with_logits(output[:, 0], core, weight)
    errors = functional.smooth_l1_loss(output[:, 1:], targets[:, 1:3], reduction="none", beta=0.05).sum(1)
    return 10 * presence + (errors * core * weight).sum() / ((core * weight).sum() + 1)


def _recogniser_loss(output: Tensor, texts: Sequence[str]) -> Tensor:
    odds = (output + 1e-12).log().transpose(0, 1)
    wanted = torch.tensor([ALPHABET.index(character) for text in texts for character in text])
    lengths = [len(odds)] * len(texts), [len(text) for text in texts]
    return functional.ctc_loss(odds, wanted, *lengths, reduction="sum", zero_infinity=True) / len(texts)


def _train(
    kind: type[nn.Module], new_batch: Callable[[], Batch], loss: Callable[..., Tensor], steps: int, random: Generator
) -> Iterator[bytes]:
    """Yields the network as ONNX, several times along the way."""
    torch.manual_seed(int(random.integers(2**31)))
    network = kind().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
    recent: deque[Batch] = deque(maxlen=1000)  # Drawing a batch costs more than learning from it, so each is reused.
    mean_loss = 0.0
    for step in (progress := trange(1, steps + 1, desc=f"Training the {kind.__name__.lower()}", mininterval=10)):
        if is_new := step % USES == 1:
            recent.append(new_batch())
        signals, targets = recent[-1 if is_new else random.integers(len(recent))]
        output = network(torch.from_numpy(signals)[:, None].contiguous(memory_format=torch.channels_last))
        optimiser.zero_grad()
        (error := loss(output, targets)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        schedule.step()
        mean_loss += (error.item() - mean_loss) / min(step, 200)
        progress.set_postfix(loss=f"{mean_loss:.3f}", refresh=False)
        if step == steps or step % max(1, steps // CHECKPOINTS) == 0:
            yield _exported(network)


def _exported(network: nn.Module) -> bytes:
    file, sides = io.BytesIO(), {"signal": {2: "height", 3: "width"}}
    example = torch.zeros(1, 1, STRIP_HEIGHT if isinstance(network, Recogniser) else 64, 64)
    torch.onnx.export(network, (example,), file, input_names=["signal"], dynamic_axes=sides, dynamo=False)
    return file.getvalue()
