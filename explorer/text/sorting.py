"""The order of the glossary: alphabetical, with Chinese by pinyin."""

import re

# The syllable and tone of each character that decides a place. Several have other readings
# elsewhere (弹, 校, 似), so a general collation would misplace them.
_READINGS = """
标biao1 残can2 测ce4 差cha1 惩cheng2 次ci4 等deng3 范fan4 方fang1 过guo4 后hou4 交jiao1
校jiao4 均jun1 岭ling3 路lu4 目mu4 偏pian1 前qian2 似si4 弹tan2 特te4 梯ti1 凸tu1 微wei1 误wu4 稀xi1
系xi4 先xian1 相xiang1 向xiang4 训xun4 预yu4 阈yu4 约yue1 噪zao4 折zhe2 正zheng4 值zhi2
主zhu3 准zhun3 子zi3 自zi4 组zu3 成cheng2 化hua4 适shi4 数shu4 由you2 收shou1 观guan1 全quan2 核he2
神shen2 验yan4 随sui2 字zi4 原yuan2 码ma3 聚ju4 白bai2 典dian3 列lie4
基ji1 近jin4 决jue2 离li2 逻luo2 权quan2 双shuang1 线xian4 小xiao3 学xue2 压ya1 早zao3 坐zuo4
"""
_PINYIN = str.maketrans(dict(re.findall(r"(\w)([a-z]+\d)", _READINGS)))


def sort_key(name: str) -> str:
    return name.translate(_PINYIN).casefold()
