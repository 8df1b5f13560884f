"""Serves a small open model as a System One endpoint on loopback: system-one-server.py MODEL PORT

It answers choices only. The options are lettered in the order sent, and the next token's scores over those letters
become the probabilities. Each question sees the state and nothing of the others. MODEL is a chat model or a Flan-T5.
"""

import copy
import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from string import ascii_uppercase

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

MODEL, PORT = sys.argv[1], int(sys.argv[2])
SPLIT = "<<question>>"
IS_SEQ2SEQ = AutoConfig.from_pretrained(MODEL).is_encoder_decoder
tokenizer = AutoTokenizer.from_pretrained(MODEL)
if IS_SEQ2SEQ:
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL).eval()
else:
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.bfloat16).eval()


def encode(text: str) -> torch.Tensor:
    return tokenizer(text, add_special_tokens=False, return_tensors="pt").input_ids


def lettered(question: dict, form: str) -> str:
    return "\n".join(form.format(letter, label) for letter, label in zip(ascii_uppercase, question["criteria"]))


def chat_logits(state: object, questions: list[dict]) -> tuple[list[torch.Tensor], int]:
    chat = [{"role": "user", "content": f"{state}\n\n{SPLIT}"}]
    text = tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True, enable_thinking=False)
    head, _, tail = text.rpartition(SPLIT)
    prefix = encode(head)
    shared = model(prefix, logits_to_keep=1).past_key_values
    rests = [
        encode(f"{question['instructions']}\n{lettered(question, '{}. {}')}\nReply with the letter only.{tail}Answer:")
        for question in questions
    ]
    logits = [model(rest, cache=copy.deepcopy(shared), logits_to_keep=1).logits[0, -1].float() for rest in rests]
    return logits, sum(ids.shape[1] for ids in [prefix, *rests])


def seq2seq_logits(state: object, questions: list[dict]) -> tuple[list[torch.Tensor], int]:
    prompts = [f'"{state}"\n\n{each["instructions"]}\nOPTIONS:\n{lettered(each, "({}) {}")}' for each in questions]
    batch = tokenizer(prompts, return_tensors="pt", padding=True)
    opening = [model.config.decoder_start_token_id, *encode("(A")[0, :-1].tolist()]
    logits = model(**batch, decoder_input_ids=torch.tensor([opening] * len(prompts))).logits[:, -1]
    return list(logits), int(batch.attention_mask.sum())


@torch.inference_mode()
def answer(state: object, questions: dict) -> dict:
    rows, tokens = (seq2seq_logits if IS_SEQ2SEQ else chat_logits)(state, list(questions.values()))
    before = "(" if IS_SEQ2SEQ else " "
    answers = {}
    for (name, question), logits in zip(questions.items(), rows):
        labels = list(question["criteria"])
        letters = [int(encode(before + letter)[0, -1]) for letter in ascii_uppercase[: len(labels)]]
        shares = logits[letters].softmax(0).tolist()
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
