"""How to phrase a request for one endpoint. It starts with what is most portable, and learns from each refusal."""

import re
from dataclasses import dataclass, field
from typing import Any

from league.minds.model.style import Sampling

LEAST_BUDGET, FIRST_BUDGET, LARGEST_BUDGET = 256, 1024, 16_384


@dataclass(frozen=True)
class Form:
    """The shape of the answer wanted: one flat object, since strict endpoints refuse anything fancier."""

    name: str
    description: str
    schema: dict[str, Any]
    schema_name: str = ""  # Where a response format goes by another name than the tool.
    labels: dict[str, dict[str, str]] = field(default_factory=dict)  # By field: what each of its choices means.


@dataclass
class Dialect:
    protocol: str
    sampling: Sampling = field(default_factory=Sampling)
    budget_name: str = "max_tokens"  # Ollama reads only this one; OpenAI's reasoning models only the other.
    budget: int = FIRST_BUDGET
    ceiling: int = LARGEST_BUDGET
    temperature: bool = True
    tool_choice: str = "required"  # Several servers reject or ignore a tool named outright.
    stream: bool = True
    stream_usage: bool = True

    def __post_init__(self) -> None:
        if self.sampling.max_tokens:
            self.budget = self.ceiling = self.sampling.max_tokens

    @property
    def settings(self) -> dict[str, Any]:
        """What is sent that bears on the answer."""
        settings: dict[str, Any] = {self.budget_name: self.budget}
        if self.temperature:
            settings["temperature"] = self.sampling.temperature
        if self.sampling.reasoning_effort:
            settings["reasoning_effort"] = self.sampling.reasoning_effort
        return settings

    def parameters(self, form: Form) -> dict[str, Any]:
        parameters = self.settings | {"stream": self.stream}
        if self.stream and self.stream_usage:
            parameters["stream_options"] = {"include_usage": True}
        if self.protocol == "tool":
            function = {"name": form.name, "description": form.description, "parameters": form.schema}
            parameters |= {"tools": [{"type": "function", "function": function}], "tool_choice": self.tool_choice}
        elif self.protocol == "json_schema":
            schema = {"name": form.schema_name or form.name, "strict": True, "schema": form.schema}
            parameters["response_format"] = {"type": "json_schema", "json_schema": schema}
        return parameters

    def adapt(self, complaint: str, out_of_context: bool = False) -> bool:
        """Change whatever a refusal complains of. Returns whether there was something to change."""

        def names(pattern: str) -> bool:
            return bool(re.search(pattern, complaint, re.IGNORECASE))

        too_many = names(r"max_\w*tokens") and names(r"large|exceed|at most|less than|maximum|<=|range|between")
        if self.budget > LEAST_BUDGET and (out_of_context or too_many):
            self.budget = self.ceiling = self.budget // 2
        elif (
            self.budget_name == "max_tokens" and names("max_tokens") and names("support|max_completion_tokens|unknown")
        ):
            self.budget_name = "max_completion_tokens"
        elif self.temperature and names("temperature"):
            self.temperature = False
        elif self.stream and self.stream_usage and names("stream_options|include_usage"):
            self.stream_usage = False
        elif self.stream and names(r"\bstream(ing)?\b"):
            self.stream = False
        elif self.protocol == "tool" and self.tool_choice == "required" and names("tool.?choice"):
            self.tool_choice = "auto"
        elif self.protocol == "tool" and names("tool|function"):
            self.protocol = "json_schema"
        elif self.protocol == "json_schema" and names("response.?format|schema|structured|grammar"):
            self.protocol = "prompt_json"
        else:
            return False
        return True

    def allow_more_thinking(self) -> bool:
        before, self.budget = self.budget, min(self.ceiling, 4 * self.budget)
        return self.budget > before
