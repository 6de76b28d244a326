# Loads a Julia function, and runs each line of calls that caddie writes for it.

# Compiling this anew for each type would take longer than the calls do.
Base.Experimental.@compiler_options optimize=0 infer=false compile=min

escaped(letter::Char)::String = letter < ' ' || letter in "\"\\" ? "\\u" * string(Int(letter), base=16, pad=4) : "$letter"

function json(@nospecialize(value), most::Int=1_000_000)::String
    value === nothing && return "null"
    value isa Integer && return string(value)
    value isa Rational && isfinite(value) && return "{\"\$\":\"$value\"}"
    value isa Real && isfinite(value) && return string(Float64(value))
    value isa Union{AbstractString,AbstractChar,Symbol} && return "\"" * join(String[escaped(c) for c in "$value"]) * "\""
    value isa AbstractDict && return "{" * join(String[json("$key") * ":" * json(item) for (key, item) in value], ",") * "}"
    nameof(typeof(value)) == :Date && return json("$value")
    value isa Complex && return json(reim(value))
    value isa AbstractMatrix && return json(eachrow(value))
    (value isa Number || !applicable(iterate, value)) && return "{\"\$\":" * json(string(value)) * "}"
    "[" * join(String[json(item) for item in Iterators.take(value, most)], ",") * "]"
end

reply(text::String) = (print("\0\x1e", ENV["CADDIE_MARK"], text, "\n"); flush(stdout))

# `deepcopy` takes a while to compile, and most answers hold nothing that needs it.
function copied(@nospecialize(value))
    value isa Union{Function,AbstractArray,AbstractDict,AbstractSet,Ref} && !isbits(value) ? deepcopy(value) : value
end

# Loading it again would compile it again, so its variables are put back in place of that.
function restore()::Nothing
    for at in 1:length(variables)
        Core.eval(Answer, Expr(:(=), variables[at], QuoteNode(copied(first_values[at]))))
    end
    global answer = copied(first_answer)
    nothing
end

function call(flags::Int, most::Int, @nospecialize(groups))
    flags >= 2 && restore()
    reply(try
        result = answer
        for group in groups
            result = result(group...)
        end
        given = isodd(flags) ? Any[argument for group in groups for argument in group] : ()
        "[$(json(result, most)),$(result isa Bool ? result : "null"),$(json(given))]"
    catch error
        # Julia takes seconds to word this one, which every wrong way of calling brings about.
        said = error isa MethodError ? "MethodError: `$(error.f)` does not take these types" : sprint(showerror, error)
        "{\"error\":$(json(first(split(said, '\n'))))}"
    end)
end

module Answer end
answer = Base.include(Answer, "main.jl")
variables, first_values, first_answer = Symbol[], Any[], copied(answer)
for name in names(Answer, all=true)
    if isdefined(Answer, name) && !isconst(Answer, name)
        push!(variables, name)
        push!(first_values, copied(getfield(Answer, name)))
    end
end
# What every call needs is compiled now, so that the first is not taken for slow.
foreach(line -> json(eval(Meta.parse(line))), ["tuple([1,-2],0.5)", "[[\"a\\U0000000a\"]]"])
reply(answer isa Union{Function,Type} ? "{\"entries\":[{}]}" : "{}")
for line in eachline(fdio(3))
    eval(Meta.parse(line))
end
