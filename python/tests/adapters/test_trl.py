"""The real trainer, on a model of a few thousand random weights whose words are scripted."""

import json
import math
from importlib import resources

import pytest
import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast, Qwen2Config, Qwen2ForCausalLM
from trl import GRPOConfig, GRPOTrainer

from soundstage import UngradedError
from soundstage.adapters import Tasks
from soundstage.adapters.trl import Rollout, dataset, environment_factory, soundstage_reward
from trials import ERROR

torch.set_num_threads(1)


def tokenizer_of_bytes():
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    core = Tokenizer(models.BPE({letter: number for number, letter in enumerate(alphabet)}, []))
    core.pre_tokenizer, core.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=core, eos_token="<|im_end|>", pad_token="<|endoftext|>")
    tokenizer.add_special_tokens({"additional_special_tokens": ["<|im_start|>"]})
    tokenizer.chat_template = resources.files("trl").joinpath("chat_templates/qwen2_5.jinja").read_text()
    return tokenizer


class Scripted(GRPOTrainer):
    def _generate_single_turn(self, prompt_ids, *_, **__):
        tokenizer, said = self.processing_class, []
        for position, text in enumerate(tokenizer.batch_decode(prompt_ids)):
            outputs = text.split("<tool_response>")[1:]
            # A rollout's script is named in the words before its calls.
            number = int(text.split("Script ")[1][0]) if outputs else position % len(self.scripts)
            kind, words = self.scripts[number].turn(outputs)
            call = json.dumps({"name": "bash", "arguments": {"command": words}})
            reply = f"Script {number}\n<tool_call>\n{call}\n</tool_call>" if kind == "bash" else words
            said.append(tokenizer.encode(reply + tokenizer.eos_token))
        return said, None, None

    def _calculate_rewards(self, *args, **kwargs):
        rewards = super()._calculate_rewards(*args, **kwargs)
        self.rewards = [ERROR if math.isnan(each) else each for each in rewards.flatten().tolist()]
        return rewards


def test_the_trials(trials, tmp_path):
    tokenizer = tokenizer_of_bytes()
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1, "num_key_value_heads": 1}

    def play(settings, scripts):
        tasks = Tasks(**settings)
        trainer = Scripted(
            Qwen2ForCausalLM(Qwen2Config(vocab_size=len(tokenizer), num_hidden_layers=1, **sizes)),
            processing_class=tokenizer,
            train_dataset=dataset(tasks),
            environment_factory=environment_factory(tasks),
            reward_funcs=soundstage_reward,
            args=GRPOConfig(
                str(tmp_path),
                **{"max_steps": 1, "num_generations": 2, "per_device_train_batch_size": 2},
                **{"max_completion_length": 4000, "use_cpu": True, "bf16": False, "gradient_checkpointing": False},
                **{"report_to": "none", "save_strategy": "no", "disable_tqdm": True},
            ),
        )
        assert sorted(tool.__name__ for tool in trainer.tools) == ["bash", "python"]
        trainer.scripts = scripts
        try:
            trainer.train()
        except UngradedError:
            return [ERROR]
        return trainer.rewards

    trials.run(play)


def test_one_rollouts_fault_is_none_and_the_rest_are_graded(trials):
    rollouts = [Rollout(Tasks()) for _ in range(2)]
    for rollout in rollouts:
        rollout.reset(task_id=trials.task.id)
    trials.client.delete_env(rollouts[0]._episode.environment.environmentId)
    assert soundstage_reward(["Done."] * 2, rollouts) == [None, 0]
    with pytest.raises(UngradedError, match="graded already"):
        soundstage_reward(["Done."] * 2, rollouts)
