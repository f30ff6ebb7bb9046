#!/usr/bin/env bash
# Scores a real model on the model cases: run.sh FOLDER [replay flags]
# FOLDER, outside the checkout, keeps llama.cpp, the model (6 GB in all) and its answers, so a second run resumes.
# Needs micromamba, Python 3, curl and a build. MODEL_FILE names another GGUF file; SDK=anthropic uses that SDK.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
root=$here/../../..
folder=${1:?Give a folder for the model}
shift
weights=HuggingFaceTB/SmolLM2-1.7B-Instruct
model=${MODEL_FILE:-$folder/${weights#*/}-Q8_0.gguf}
sdk=${SDK:-openai}
port=${PORT:-18931}
url=http://127.0.0.1:$port

mkdir -p "$folder"
[ -x "$folder/env/bin/llama-server" ] || micromamba create -y -p "$folder/env" -c conda-forge 'llama.cpp=*=cpu*'

if [ -z "${MODEL_FILE:-}" ] && [ ! -f "$model" ]; then
  python3 -m venv "$folder/venv"
  "$folder/venv/bin/pip" install --quiet gguf huggingface_hub ml_dtypes safetensors
  "$folder/venv/bin/hf" download "$weights" config.json tokenizer.json tokenizer_config.json model.safetensors \
    --local-dir "$folder/weights"
  "$folder/venv/bin/python" "$here/to_gguf.py" "$folder/weights" "$model.part"
  mv "$model.part" "$model"
fi

"$folder/env/bin/llama-server" --model "$model" --host 127.0.0.1 --port "$port" --jinja --temp 0 \
  --ctx-size 4096 --parallel 1 --cache-ram 0 --threads "${THREADS:--1}" >"$folder/server.log" 2>&1 &
trap "kill $!" EXIT
curl --silent --fail --retry 120 --retry-delay 1 --retry-all-errors --output /dev/null "$url/health"

# llama.cpp's Anthropic route drops output_config, so there only the prompt keeps the reply in shape.
case $sdk in
  openai) provider=llama.cpp ;;
  anthropic) provider=anthropic ;;
  *) echo 'SDK is openai or anthropic' >&2 && exit 2 ;;
esac
cat >"$folder/policy.json" <<JSON
{ "llm": { "deadlineSeconds": 600, "concurrency": 1, "maxOutputTokens": 256 } }
JSON

SHELLGATE_LLM_PROVIDER=$provider SHELLGATE_LLM_BASE_URL=$url/v1 SHELLGATE_LLM_API_KEY=none \
  SHELLGATE_LLM_MODEL=$(basename "$model" .gguf) \
  node "$root/dist/shellgate.js" replay "${CASES:-$root/test/datasets/model-cases.jsonl}" \
  --policy "$folder/policy.json" --model --answers "$folder/answers-$sdk.jsonl" --by kind "$@"
