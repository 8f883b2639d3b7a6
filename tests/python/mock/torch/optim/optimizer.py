import torch

hooks = []
register_optimizer_step_post_hook = hooks.append


class Optimizer:
    def step(self):
        with torch.record_function("Optimizer.step#SGD.step"):
            torch.run_operator("aten::add_", b"update", 1000)
            for hook in hooks:
                hook(self, (), {})
