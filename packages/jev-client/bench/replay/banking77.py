"""Answers BANKING77's test rows with a local model, as a log for replay.ts: banking77.py BANKING_DATA OUT_FOLDER

BANKING_DATA is the folder banking_data of github.com/PolyAI-LDN/task-specific-datasets (CC BY 4.0). The model is
all-MiniLM-L6-v2, shown five training rows of each intent. It sees no list of options, so the log has one order.
"""

import csv
import json
import sys
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
EXAMPLES = 5
SHARPNESS = 50


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@torch.no_grad()
def embed(texts: list[str]) -> torch.Tensor:
    batch = tokenizer(texts, padding=True, return_tensors="pt")
    summed = (model(**batch).last_hidden_state * batch.attention_mask[..., None]).sum(1)
    return torch.nn.functional.normalize(summed)


data, out = map(Path, sys.argv[1:])
tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
train = read_rows(data / "train.csv")
options = sorted({row["category"] for row in train})
examples = [[row["text"] for row in train if row["category"] == option][:EXAMPLES] for option in options]
centres = torch.nn.functional.normalize(torch.stack([embed(texts).mean(0) for texts in examples]))

(out / "suite.json").write_text(json.dumps({"instructions": "Which intent is it?", "options": options}))
with (out / "log.jsonl").open("w") as log:
    for index, row in enumerate(read_rows(data / "test.csv")):
        shares = (SHARPNESS * centres @ embed([row["text"]])[0]).softmax(0)
        # Rounded as Jev rounds, which makes many confidences equal.
        probabilities = {option: round(share, 2) for option, share in zip(options, shares.tolist())}
        output = {"choice": options[shares.argmax()], "probabilities": probabilities}
        line = {"item_id": str(index), "target": options.index(row["category"]), "order_seed": 0, "output": output}
        print(json.dumps(line), file=log)
