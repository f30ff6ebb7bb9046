"""Each framework's real loop, which gives the model's last words. With `answer`, its own approval flow asks."""

import asyncio
from uuid import uuid4

from agents import Agent, OpenAIResponsesModel, Runner, RunState
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command
from openai import AsyncOpenAI

from shellgate import AsyncClient, Client, langchain, openai_agents


def _options(answer):
    return {"approvals": "framework", "session_id": str(uuid4())} if answer else {}


def _converse(invoke, prompt, answer):
    thread = {"configurable": {"thread_id": str(uuid4())}}
    state = invoke({"messages": prompt}, thread)
    if "__interrupt__" in state:
        # An answer that names no request runs the node again, and decides nothing.
        state = invoke(Command(resume={state["__interrupt__"][0].id: {"approved": True}}), thread)
    while "__interrupt__" in state:
        request = state["__interrupt__"][0]
        state = invoke(Command(resume={request.id: {"id": request.value["id"], **answer(request.value)}}), thread)
    return state["messages"][-1].text


def langchain_agent(url, token, prompt, answer=None):
    with Client(url, token) as client:
        tools = [langchain.shell_tool(client, **_options(answer))]
        agent = create_agent(ChatOpenAI(model="stand-in"), tools, checkpointer=InMemorySaver())
        return _converse(agent.invoke, prompt, answer)


def _graph_loop(kind, url, token, prompt, answer):
    tools = [langchain.shell_tool(kind(url, token), **_options(answer))]
    model = ChatOpenAI(model="stand-in").bind_tools(tools)
    graph = (
        StateGraph(MessagesState)
        .add_node("model", lambda state: {"messages": model.invoke(state["messages"])})
        .add_node("tools", ToolNode(tools))
        .add_edge(START, "model")
        .add_conditional_edges("model", tools_condition)
        .add_edge("tools", "model")
        .compile(checkpointer=InMemorySaver())
    )
    with asyncio.Runner() as runner:
        return _converse(lambda *call: runner.run(graph.ainvoke(*call)), prompt, answer)


def async_graph(url, token, prompt, answer=None):
    return _graph_loop(AsyncClient, url, token, prompt, answer)


def async_graph_with_sync_client(url, token, prompt, answer=None):
    return _graph_loop(Client, url, token, prompt, answer)


def agents_sdk(url, token, prompt, answer=None):
    options = _options(answer)

    async def converse():
        async with AsyncClient(url, token) as client, AsyncOpenAI() as openai:

            def new_agent():
                tools = [openai_agents.shell_tool(client, **options)]
                return Agent("Developer", model=OpenAIResponsesModel("stand-in", openai), tools=tools)

            result = await Runner.run(new_agent(), prompt)
            if result.interruptions:
                state, request = result.to_state(), result.interruptions[0]
                if (decision := answer(request))["approved"]:
                    state.approve(request)
                else:
                    state.reject(request, rejection_message=decision["comment"])
                # Twice from the same point, each time with a new tool, as a retried web request would.
                for agent in (new_agent(), new_agent()):
                    result = await Runner.run(agent, await RunState.from_json(agent, state.to_json()))
            return result.final_output

    return asyncio.run(converse())
