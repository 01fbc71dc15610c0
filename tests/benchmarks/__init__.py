"""Speed and memory, beside a yardstick. Run: python -m tests.benchmarks [WORD ...]"""
