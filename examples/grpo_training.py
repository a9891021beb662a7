"""A few steps of TRL's GRPO trainer on generated tasks. Needs the `trl` extra.

The sizes let it run on a processor. They show that the parts fit, and are far too small to learn anything.
"""

from importlib import resources

from transformers import AutoTokenizer
from trl import GRPOConfig, GRPOTrainer

from soundstage.adapters import Tasks
from soundstage.adapters.trl import dataset, environment_factory, soundstage_reward

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

tasks = Tasks(count=3, level=1, family="archive-quiet-channels", max_output_bytes=1000)
tokenizer = AutoTokenizer.from_pretrained(MODEL)
# This model's own chat template has no tools. Qwen's has them, and marks turns with the same tokens.
tokenizer.chat_template = resources.files("trl").joinpath("chat_templates/qwen2_5.jinja").read_text()
trainer = GRPOTrainer(
    MODEL,
    processing_class=tokenizer,
    train_dataset=dataset(tasks),
    environment_factory=environment_factory(tasks),
    reward_funcs=soundstage_reward,
    args=GRPOConfig(
        "grpo-output",
        max_steps=3,
        num_generations=2,
        per_device_train_batch_size=2,
        max_completion_length=8,
        use_cpu=True,
        bf16=False,
        gradient_checkpointing=False,
        logging_steps=1,
        report_to="none",
        save_strategy="no",
    ),
)
trainer.train()
