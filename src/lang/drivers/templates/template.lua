-- Loads a Lua function, and runs each line of calls that caddie writes for it.

-- The answer may take any global's name, so this file has its own copy of them.
local globals, own = _G, {}
for name, value in pairs(globals) do own[name] = value end
local _ENV = own

local function escaped(character) return ("\\u%04x"):format(character:byte()) end

local function json(value, is_map)
  local kind = type(value)
  if kind == "nil" then return "null" end
  if kind == "string" then return '"' .. value:gsub('[%c"\\]', escaped) .. '"' end
  if kind == "boolean" or math.type(value) == "integer" then return tostring(value) end
  if kind == "number" and value - value == 0 then return ("%.17g"):format(value) end
  if kind ~= "table" then return '{"$":' .. json(tostring(value)) .. "}" end
  local parts = {}
  if not is_map and (#value > 0 or not next(value)) then
    for at = 1, #value do parts[at] = json(value[at]) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do parts[#parts + 1] = json(tostring(key)) .. ":" .. json(item) end
  return "{" .. table.concat(parts, ",") .. "}"
end

local source = io.open("main.lua"):read("a")

-- The `return` that caddie adds does not parse if the chunk has its own, and is then taken out again.
local function unbound()
  local code = source:gsub("(return%s+) return ", "%1"):gsub("%sreturn [%w_]*$", "")
  return assert(load(code, "@main.lua"))
end

-- A chunk may take its arguments as `...`, and return its result.
local may_be_the_answer = source:find("...", 1, true) and not source:find("print") and not source:find("io%.")
local is_chunk_the_answer = may_be_the_answer and not source:find("function") and not source:find("load")

local function loaded()
  for name in pairs(globals) do globals[name] = own[name] end
  if is_chunk_the_answer then return unbound() end
  -- A program stops as soon as it looks for its input.
  local read, lines = io.read, io.lines
  globals.arg, io.read, io.lines = nil, nil, nil
  local _, answer = pcall(loadfile("main.lua") or unbound())
  io.read, io.lines = read, lines
  is_chunk_the_answer = may_be_the_answer and type(answer) ~= "function"
  return is_chunk_the_answer and unbound() or answer
end

local answer = loaded()

local function applied(groups, flags, all_results, is_map)
  local results, given = { flags & 2 > 0 and loaded() or answer }, {}
  for _, group in ipairs(groups) do
    results = { results[1](table.unpack(group)) }
    table.move(group, 1, flags & 1 > 0 and #group or 0, #given + 1, given)
  end
  local result = all_results and json(results) or json(results[1], is_map)
  return ("[%s,%d,%s]"):format(result, results[1] and 1 or 0, json(given))
end

local mark = "\0\30" .. os.getenv("CADDIE_MARK")
local function reply(text) io.stdout:write(mark, text, "\n"):flush() end

local function call(way, flags, map, groups)
  local has_returned, said = pcall(applied, groups, flags, way == 1, map == 1)
  reply(has_returned and said or json({ error = tostring(said) }))
end

reply(type(answer) == "function" and '{"entries":[{}]}' or "{}")
for line in io.lines("/dev/fd/3") do load(line, "call", "t", { call = call, reply = reply })() end
