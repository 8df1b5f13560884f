"""Serves a small chat model as a System One endpoint on loopback: system-one-server.py MODEL PORT

It answers choices only. The options are lettered in the order sent, and the next token's scores over those letters
become the probabilities. Each question sees the state and nothing of the others.
"""

import copy
import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from string import ascii_uppercase

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL, PORT = sys.argv[1], int(sys.argv[2])
SPLIT = "<<question>>"
tokenizer = AutoTokenizer.from_pretrained(MODEL)
model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.bfloat16).eval()


def encode(text: str) -> torch.Tensor:
    return tokenizer(text, add_special_tokens=False, return_tensors="pt").input_ids


@torch.inference_mode()
def answer(state: object, questions: dict) -> dict:
    chat = [{"role": "user", "content": f"{state}\n\n{SPLIT}"}]
    text = tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True, enable_thinking=False)
    head, _, tail = text.rpartition(SPLIT)
    prefix = encode(head)
    shared = model(prefix, logits_to_keep=1).past_key_values
    answers, tokens = {}, prefix.shape[1]
    for name, question in questions.items():
        labels = list(question["criteria"])
        letters = ascii_uppercase[: len(labels)]
        options = "\n".join(f"{letter}. {label}" for letter, label in zip(letters, labels))
        rest = encode(f"{question['instructions']}\n{options}\nReply with the letter only.{tail}Answer:")
        logits = model(rest, cache=copy.deepcopy(shared), logits_to_keep=1).logits[0, -1].float()
        shares = logits[[int(encode(f" {letter}")[0, -1]) for letter in letters]].softmax(0).tolist()
        tokens += rest.shape[1]
        answers[name] = {
            "type": "choice",
            "choice": labels[shares.index(max(shares))],
            "confidence": (max(shares) * len(labels) - 1) / max(1, len(labels) - 1),
            "probabilities": dict(zip(labels, shares)),
        }
    return {"model": MODEL, "answers": answers, "usage": {"input_tokens": tokens, "output_tokens": len(answers)}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        is_supported = all(question["type"] == "choice" for question in request["questions"].values())
        reply = answer(request["state"], request["questions"]) if is_supported else {"detail": "Choices only."}
        self.send_response(200 if is_supported else 501)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())


HTTPServer(("127.0.0.1", PORT), Handler).serve_forever()
