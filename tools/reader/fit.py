"""Fits one of the reader's networks to rendered tables, and writes its weights into the product.

python -m tools.reader.fit places FOLDER
python -m tools.reader.fit cover FOLDER
"""

from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from pi.vision.heist.layout import WINDOW_HEIGHT, WINDOW_WIDTH
from pi.vision.heist.networks import CELL, WEIGHTS
from tools.reader.batches import COVER_SIDE, IGNORED, Canvases, Windows
from tools.reader.networks import Cover, Paints, Places

REPORT_STEPS = 500
# The states that each label allows: straight, crooked, lifted, hidden, standing, and no spot at all.
_ALLOWED = torch.tensor([*np.eye(4).tolist(), (1, 1, 0, 0), (1, 1, 1, 1)]).bool()


class FitPlaces(nn.Module):
    source, batch, steps = Windows, 48, 15_000

    def __init__(self) -> None:
        super().__init__()
        self.places, self.paints = Places(), Paints()

    def forward(self, planes: Tensor, paints: Tensor, *labels: Tensor) -> dict[str, Tensor]:
        taught, marks, present, state = labels
        states, looks, outline = self.places(planes.permute(0, 3, 1, 2))
        scores = self.paints(paints) @ looks[:, 1:].flatten(2)
        scores = torch.cat([looks[:, :1].flatten(2), scores.masked_fill(~taught[..., None], -30)], 1)
        pixels = functional.pixel_unshuffle(marks[:, None], CELL).flatten(2)
        shares = 1.6 * torch.stack([(pixels == piece).float().mean(1) for piece in range(1, 5)], 1)
        shares *= (taught * present.abs().float())[..., None] / shares.sum(1, keepdim=True).clamp(min=1)
        shares = torch.cat([1 - shares.sum(1, keepdim=True), shares], 1)
        # As the reader does it: a piece's lead over all else, in its two best cells.
        best = scores.topk(2, 1).values
        lead = scores[:, 1:] - torch.where(scores[:, 1:] == best[:, :1], best[:, 1:], best[:, :1])
        evidence = lead.topk(2, 2).values.mean(2)
        judged = taught & (present >= 0)
        likely = states.log_softmax(1).masked_fill(~_ALLOWED[state.long()], -1e4).logsumexp(1)
        return {
            "cells": 8 * functional.cross_entropy(scores, shares),
            "outline": 6
            * functional.binary_cross_entropy_with_logits(outline.flatten(2), (pixels > 0).float()),
            "present": 3
            * functional.binary_cross_entropy_with_logits(evidence, present.clamp(min=0).float(), judged),
            "state": -likely.mean(),
        }

    def export(self, folder: Path) -> None:
        self.places.first = self.places.first.fold()
        window = torch.zeros(1, 12, WINDOW_HEIGHT, WINDOW_WIDTH)
        _write(self.places, window, folder / "places.onnx", ["states", "looks", "outline"])
        _write(self.paints, torch.zeros(1, 3), folder / "paints.onnx", ["weights"])


class FitCover(nn.Module):
    source, batch, steps = Canvases, 24, 8_000

    def __init__(self) -> None:
        super().__init__()
        self.cover = Cover()

    def forward(self, planes: Tensor, kinds: Tensor) -> dict[str, Tensor]:
        likely = self.cover(planes.permute(0, 3, 1, 2)).log_softmax(1)
        shares = functional.avg_pool2d(
            torch.stack([kinds == kind for kind in range(IGNORED)], 1).float(), CELL
        )
        # That a cell is covered matters more than by what.
        covered = shares[:, 0] * likely[:, 0] + shares[:, 1:].sum(1) * likely[:, 1:].logsumexp(1)
        return {"kinds": -5 * (shares * likely).sum(1).mean(), "covered": -5 * covered.mean()}

    def export(self, folder: Path) -> None:
        self.cover.first = self.cover.first.fold()
        _write(self.cover, torch.zeros(1, 9, COVER_SIDE, COVER_SIDE), folder / "cover.onnx", ["kinds"])


def _write(network: nn.Module, example: Tensor, file: Path, outputs: list[str]) -> None:
    # This exporter leaves no source paths in the file.
    torch.onnx.export(
        network.to(memory_format=torch.contiguous_format).eval(),
        (example,),
        file,
        dynamo=False,
        opset_version=13,
        input_names=["input"],
        output_names=outputs,
    )


def _fit(model: FitPlaces | FitCover, source: Windows | Canvases, steps: int) -> Iterator[str]:
    # Muon takes matrices, so it is given flat views of the kernels.
    kernels = [p for p in model.parameters() if p.ndim == 4 and p.shape[2] > 1 and len(p) > 3]
    views = [kernel.detach().permute(0, 2, 3, 1).view(len(kernel), -1) for kernel in kernels]
    others = [p for p in model.parameters() if not any(p is kernel for kernel in kernels)]
    optimisers = (
        torch.optim.Muon(views, lr=0.012, weight_decay=0.03),
        torch.optim.AdamW(others, lr=0.003, weight_decay=0.02),
    )
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / 100, 1.001 - step / steps))
        for each in optimisers
    ]
    totals: dict[str, float] = {}
    for step in range(1, steps + 1):
        batch = zip(*(source.example() for _ in range(model.batch)), strict=True)
        losses = model(*(torch.from_numpy(np.stack(column)) for column in batch))
        model.zero_grad()
        sum(losses.values()).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        for view, kernel in zip(views, kernels, strict=True):
            view.grad = kernel.grad.permute(0, 2, 3, 1).reshape(len(kernel), -1)
        for each in (*optimisers, *schedules):
            each.step()
        totals = {name: totals.get(name, 0) + loss.item() / REPORT_STEPS for name, loss in losses.items()}
        if step % REPORT_STEPS == 0:
            yield f"{step}: " + ", ".join(f"{name} {total:.3f}" for name, total in totals.items())
            totals = {}


@click.command(help=__doc__)
@click.argument("network", type=click.Choice(["places", "cover"]))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--steps", type=int, help="Fewer than usual, for a trial.")
@click.option("--seed", default=1, show_default=True)
@click.option("--out", default=WEIGHTS, type=click.Path(file_okay=False, path_type=Path))
def main(network: str, folder: Path, steps: int | None, seed: int, out: Path) -> None:
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    model = (FitPlaces if network == "places" else FitCover)().to(memory_format=torch.channels_last)
    for report in _fit(model, model.source(sorted(folder.glob("*.npz")), seed), steps or model.steps):
        click.echo(report)
    out.mkdir(parents=True, exist_ok=True)
    model.export(out)


if __name__ == "__main__":
    main()
