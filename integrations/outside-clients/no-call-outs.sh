# Sourced before any other maker's client is loaded. Each of these otherwise reports to its maker.
export MEM0_TELEMETRY=false HF_HUB_DISABLE_TELEMETRY=1 DO_NOT_TRACK=1
export LANGSMITH_TRACING=false LANGCHAIN_TRACING_V2=false OPENAI_AGENTS_DISABLE_TRACING=1
export CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1
